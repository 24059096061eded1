"""A speaker's recordings, in one SQLite file per profile.

Only audio and its text are kept; everything else is derived from them. SQLite makes each change atomic, and lets the
window and the command line share a profile.
"""

import contextlib
import re
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from voicecmd import storage
from voicecmd.dsp.frames import RATE
from voicecmd.errors import VoicecmdError
from voicecmd.phonetics.phones import family
from voicecmd.vocabulary import phrases

VERSION = 1
DEFAULT = "default"
SUFFIX = ".voiceprofile"
VOWEL, TAKE, CORRECTION = KINDS = ("vowel", "take", "correction")
LONGEST_S = 30
LARGEST_FILE = 2 << 30
CORRECTIONS_PER_COMMAND, CORRECTIONS = 3, 300

_SCHEMA = """CREATE TABLE recordings (
    id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, language TEXT NOT NULL, text TEXT NOT NULL,
    pcm BLOB NOT NULL
)"""
_NAME = re.compile(r"\w([\w .-]{0,58}\w)?")


@dataclass(frozen=True)
class Recording:
    kind: str
    language: str
    text: str
    pcm: bytes = field(repr=False)  # 16-bit little-endian mono at RATE.
    id: int = field(default=0, compare=False)

    @classmethod
    def of(cls, kind: str, language: str, text: str, samples: np.ndarray) -> "Recording":
        scaled = samples / max(1.0, np.abs(samples).max(initial=0))
        return cls(kind, family(language), phrases.tidy(text), np.rint(scaled * 32767).astype("<i2").tobytes())

    @property
    def samples(self) -> np.ndarray:
        return np.frombuffer(self.pcm, "<i2") / np.float32(32767)


class Change(NamedTuple):
    profile: "Profile"
    added: list[int]
    removed: list[Recording]

    def undo(self) -> None:
        self.profile.change(self.removed, [r for r in self.profile.recordings() if r.id in self.added])


def _folder() -> Path:
    return storage.home() / "profiles"


def names() -> list[str]:
    return sorted({DEFAULT, *(path.stem for path in _folder().glob(f"*{SUFFIX}"))})


@contextlib.contextmanager
def _transaction(path: Path, *, writing: bool) -> Iterator[sqlite3.Connection]:
    try:
        with contextlib.closing(
            sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, timeout=20)
        ) as database:
            database.executescript("PRAGMA trusted_schema = OFF; PRAGMA secure_delete = ON")
            with database:
                database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                version = database.execute("PRAGMA user_version").fetchone()[0]
                if writing and not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                    database.execute(_SCHEMA)
                    database.execute(f"PRAGMA user_version = {(version := VERSION)}")
                storage.check_version(path, version, VERSION)
                yield database
    except sqlite3.Error as error:
        raise VoicecmdError(f"Cannot {'save' if writing else 'read'} the profile {path}: {error}.") from None


def _valid(row: Recording) -> bool:
    typed = list(map(type, vars(row).values())) == [str, str, str, bytes, int]
    return (
        typed
        and row.kind in KINDS
        and len(row.text) <= phrases.LONGEST
        and 0 < len(row.pcm) / 2 <= LONGEST_S * RATE
        and not len(row.pcm) % 2
    )


def _read(path: Path, known: Iterable[Recording] = ()) -> list[Recording]:
    """Return a file's recordings; those that are `known` are not read again."""
    by_id, recordings, room = {recording.id: recording for recording in known}, [], path.stat().st_size
    with _transaction(path, writing=False) as database:
        # Anything but our own table, such as a view, could yield rows without end.
        if database.execute("SELECT sql FROM sqlite_master WHERE name = 'recordings'").fetchall() != [(_SCHEMA,)]:
            raise VoicecmdError(f"{path} is not a voicecmd profile.")
        for (number,) in database.execute("SELECT id FROM recordings ORDER BY id").fetchall():
            query = "SELECT kind, language, text, pcm, id FROM recordings WHERE id = ?"
            recording = by_id.get(number) or Recording(*database.execute(query, (number,)).fetchone())
            if not _valid(recording) or (room := room - len(recording.pcm)) < 0:
                raise VoicecmdError(f"{path} is damaged: recording {number} is not valid.")
            recordings.append(recording)
    return recordings


class Profile:
    """One speaker's vowels, takes and corrections, in any number of languages. Nothing is stored until it changes."""

    def __init__(self, name: str = DEFAULT) -> None:
        if not _NAME.fullmatch(name):
            raise VoicecmdError(f"{name!r} cannot name a profile. Use up to 60 letters, digits, spaces and hyphens.")
        self.name = name
        self.path = _folder() / (name + SUFFIX)
        self._known: list[Recording] = []

    def recordings(self, language: str = "") -> list[Recording]:
        """Return the recordings in a language, or in all, oldest first."""
        self._known = _read(self.path, self._known) if self.path.exists() and self.path.stat().st_size else []
        return [recording for recording in self._known if family(language) in ("", recording.language)]

    def change(self, add: Iterable[Recording] = (), remove: Iterable[Recording] = ()) -> Change:
        """Add and remove recordings, all or none."""
        added, removed = list(add), list(remove)
        if not all(map(_valid, added)):
            raise VoicecmdError(
                f"A recording lasts up to {LONGEST_S} s, and its text has up to {phrases.LONGEST} characters."
            )
        try:
            _folder().mkdir(0o700, parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(0o600)
        except OSError as error:
            raise VoicecmdError(f"Cannot save the profile {self.path}: {error.strerror}.") from None
        with _transaction(self.path, writing=True) as database:
            database.executemany("DELETE FROM recordings WHERE id = ?", [(recording.id,) for recording in removed])
            insert = "INSERT INTO recordings (kind, language, text, pcm, id) VALUES (?, ?, ?, ?, nullif(?, 0))"
            return Change(
                self, [database.execute(insert, astuple(recording)).lastrowid or 0 for recording in added], removed
            )

    def learn(self, language: str, text: str, samples: np.ndarray) -> Change:
        """Keep a confirmed utterance. The oldest corrections make way for it; enrolled and taught takes never do."""
        older = [recording for recording in self.recordings() if recording.kind == CORRECTION]
        siblings = [r for r in older if (r.language, phrases.key(r.text)) == (family(language), phrases.key(text))]
        surplus = siblings[: 1 - CORRECTIONS_PER_COMMAND] or older[: 1 - CORRECTIONS]
        return self.change([Recording.of(CORRECTION, language, text, samples)], surplus)

    def forget_corrections(self) -> Change:
        return self.change(remove=[recording for recording in self.recordings() if recording.kind == CORRECTION])

    def export(self, path: Path) -> None:
        self.change()
        with tempfile.TemporaryDirectory() as folder, _transaction(self.path, writing=False) as database:
            with contextlib.closing(sqlite3.connect(copy := Path(folder, "copy"))) as target:
                database.backup(target)
            storage.write(path, copy.read_bytes())

    def _unused(self) -> "Profile":
        if self.path.exists():
            raise VoicecmdError(f"There is already a profile named {self.name}.")
        return self

    @classmethod
    def create(cls, name: str, source: Path | None = None) -> "Profile":
        """Make a profile: empty, or with the recordings of an exported one. Nothing else in that file is used."""
        profile = cls(name)._unused()
        if source and not (source.is_file() and source.stat().st_size <= LARGEST_FILE):
            raise VoicecmdError(
                f"{source} is missing, or larger than the {LARGEST_FILE >> 30} GB that a profile may be."
            )
        profile.change([replace(recording, id=0) for recording in _read(source)] if source else [])
        return profile

    def rename(self, name: str) -> "Profile":
        renamed = Profile(name)._unused()
        self.change()
        self.path.rename(renamed.path)
        return renamed

    def delete(self) -> None:
        self.path.unlink(missing_ok=True)
