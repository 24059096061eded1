"""A speaker's profile: recordings in one file, with a cache and counts beside it that it can do without."""

import contextlib
import functools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from voicecmd import storage
from voicecmd.errors import VoicecmdError
from voicecmd.phonetics.phones import family
from voicecmd.profile import counts, database, derived
from voicecmd.profile.derived import Derived
from voicecmd.profile.recordings import CORRECTION, KINDS, LONGEST_S, TAKE, VOWEL, Recording
from voicecmd.vocabulary import phrases

__all__ = ["CORRECTION", "KINDS", "LONGEST_S", "TAKE", "VOWEL", "Change", "Profile", "Recording", "Selection", "names"]

DEFAULT = "default"
SUFFIX = ".voiceprofile"
CORRECTIONS_PER_COMMAND = 3
CORRECTIONS = 300

_NAME = re.compile(r"\w([\w .-]{0,58}\w)?")
_SIDE_SUFFIXES = (derived.SUFFIX, counts.SUFFIX)


def _folder() -> Path:
    return storage.home() / "profiles"


def names() -> list[str]:
    """Return the profiles' names. The default profile is always among them."""
    stored = (path.stem for path in _folder().glob(f"*{SUFFIX}"))
    return sorted({DEFAULT, *filter(_NAME.fullmatch, stored)})


def _in_language(recordings: Iterable[Recording], language: str) -> list[Recording]:
    return [recording for recording in recordings if not language or recording.language == family(language)]


def _copy(recordings: Iterable[Recording], target: Path, *, overwrite: bool) -> None:
    """Write a profile's file whole, or leave nothing new behind."""
    with storage.replacing(target, overwrite=overwrite) as draft, database.writing(draft) as transaction:
        for recording in recordings:
            transaction.add(recording)


class Change(NamedTuple):
    """What one change did to a profile. The removed recordings are held in memory."""

    profile: "Profile"
    added: list[Recording]
    removed: list[Recording]

    def undo(self) -> None:
        """Put the profile back as it was. One that has since been deleted or renamed is not made again."""
        if self.profile.path.exists():
            held = set(self.profile.recordings())
            self.profile.change([recording for recording in self.removed if recording not in held], self.added)


@dataclass(frozen=True)
class Selection:
    """Some recordings, which a recognizer can use in place of a whole profile."""

    held: Sequence[Recording]
    derived: Derived = field(default_factory=Derived)

    def recordings(self, language: str = "") -> list[Recording]:
        """Return the recordings in a language, or in all."""
        return _in_language(self.held, language)


class Profile:
    """One speaker's vowels, takes and corrections, in any number of languages. Nothing is stored until it changes.

    It holds no state but its name, so any number of objects, threads and processes may share one profile.

    Attributes:
        derived: the cache of what has been derived from the recordings.
        counts: how often each command acts, asks and is corrected.
    """

    def __init__(self, name: str = DEFAULT) -> None:
        if not _NAME.fullmatch(name):
            raise VoicecmdError(f"{name!r} cannot name a profile. Use up to 60 letters, digits, spaces and hyphens.")
        self.name = name
        self.path = _folder() / (name + SUFFIX)
        self.derived = Derived(self.path)
        self.counts = counts.Counts(self.path)

    @classmethod
    def create(cls, name: str, source: Path | None = None) -> "Profile":
        """Make a profile: empty, or with the recordings of an exported one. Nothing else in that file is used."""
        profile = cls(name)
        profile._check_unused()
        if source and not source.is_file():
            raise VoicecmdError(f"Cannot read {source}: there is no such file.")
        with profile._changing_files():
            _folder().mkdir(0o700, parents=True, exist_ok=True)
        _copy(database.streamed(source) if source else (), profile.path, overwrite=False)
        return profile

    def recordings(self, language: str = "") -> list[Recording]:
        """Return the recordings in a language, or in all, oldest first. Their sound is read only when asked for."""
        return _in_language(database.recordings(self.path), language)

    def takes_of(self, language: str, text: str) -> list[Recording]:
        """Return a text's takes and corrections, oldest first."""
        return [
            recording
            for recording in self.recordings(language)
            if recording.kind != VOWEL and phrases.key(recording.text) == phrases.key(text)
        ]

    def select(self, recordings: Iterable[Recording]) -> Selection:
        """Return a view of only these recordings, which shares this profile's cache."""
        return Selection(tuple(recordings), Derived(self.path, keeps_joint=False))

    def change(self, add: Iterable[Recording] = (), remove: Iterable[Recording] = ()) -> Change:
        """Add and remove recordings, all or none, in a way that can be undone."""
        with database.writing(self.path) as transaction:
            added = [replace(recording, id=transaction.add(recording)) for recording in add]
            removed = []
            for recording in transaction.held(remove):
                removed.append(replace(recording, read_pcm=functools.partial(bytes, transaction.pcm(recording))))
                transaction.remove(recording)
        if removed:
            self.derived.prune()
        return Change(self, added, removed)

    def forget(self, recordings: Iterable[Recording]) -> int:
        """Delete recordings for good, and return how many there were."""
        if not self.path.exists():
            return 0
        with database.writing(self.path) as transaction:
            held = transaction.held(recordings)
            for recording in held:
                transaction.remove(recording)
        self.derived.prune()
        return len(held)

    def forget_corrections(self) -> int:
        """Delete every correction, and return how many there were."""
        return self.forget([recording for recording in self.recordings() if recording.kind == CORRECTION])

    def relabel(self, recordings: Iterable[Recording], text: str) -> None:
        """Make recordings into takes of another text, as when their command is renamed. They keep their ids."""
        if not self.path.exists():
            return
        with database.writing(self.path) as transaction:
            for recording in transaction.held(recordings):
                transaction.relabel(recording, phrases.tidy(text))
        self.derived.prune()

    def learn(self, language: str, text: str, samples: np.ndarray) -> Change:
        """Keep a confirmed utterance. The oldest corrections make way for it; enrolled and taught takes never do."""
        corrections = [recording for recording in self.recordings() if recording.kind == CORRECTION]
        siblings = [recording for recording in self.takes_of(language, text) if recording.kind == CORRECTION]
        surplus = siblings[: 1 - CORRECTIONS_PER_COMMAND] or corrections[: 1 - CORRECTIONS]
        return self.change([Recording.of(CORRECTION, language, text, samples)], surplus)

    def export(self, path: Path | str, *, overwrite: bool = False) -> None:
        """Write the recordings to a file. One that exists is refused, unless `overwrite` is set."""
        path = Path(path)
        if path.resolve() == self.path.resolve():
            raise VoicecmdError(f"{path} is the profile itself. Choose another name.")
        _copy(database.streamed(self.path) if self.recordings() else (), path, overwrite=overwrite)

    def rename(self, name: str) -> "Profile":
        """Give the profile a name that no other has, and return it under that name."""
        renamed = Profile(name)
        with storage.locked(renamed.path), self._changing_files():
            renamed._check_unused()
            self.change()  # This makes the file, or plays back the journal of a killed process.
            self.path.rename(renamed.path)
            for suffix in _SIDE_SUFFIXES:
                with contextlib.suppress(FileNotFoundError):
                    self.path.with_suffix(suffix).replace(renamed.path.with_suffix(suffix))
        return renamed

    def delete(self) -> None:
        """Delete the recordings, and all that came from them."""
        with self._changing_files():
            for suffix in (SUFFIX, *_SIDE_SUFFIXES):
                database.delete(self.path.with_suffix(suffix))

    def _check_unused(self) -> None:
        if self.path.exists():
            raise VoicecmdError(f"There is already a profile named {self.name}.")

    @contextlib.contextmanager
    def _changing_files(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise VoicecmdError(f"Cannot change the profile {self.path}: {error.strerror}.") from None
