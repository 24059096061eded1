"""Keeps a command's takes with it while its phrase is edited."""

import contextlib
import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from voicecmd.errors import VoicecmdError
from voicecmd.profile.store import Profile, Recording
from voicecmd.vocabulary import files, phrases
from voicecmd.vocabulary.commands import Command, Vocabulary


class _Carried(NamedTuple):
    profile: Profile
    phrase: str
    recordings: list[Recording]


def _renamed(before: Vocabulary, after: Vocabulary) -> tuple[Command, Command] | None:
    """Return a command's old and new forms, if a change of its phrase is all that happened."""
    if len(before.commands) != len(after.commands) or before.language != after.language:
        return None
    changed = [(old, new) for old, new in zip(before.commands, after.commands, strict=True) if old is not new]
    if len(changed) != 1:
        return None
    old, new = changed[0]
    return (old, new) if phrases.key(old.phrase) != phrases.key(new.phrase) else None


def _is_in_any(phrase: str, paths: Sequence[Path]) -> bool:
    for path in paths:
        with contextlib.suppress(VoicecmdError):
            if any(phrases.key(command.phrase) == phrases.key(phrase) for command in files.load(path).commands):
                return True
    return False


class TakeMover:
    """A phrase that is being typed passes through other commands' names, as "open file" does through "open".

    So the takes are followed as recordings, and never given to, or taken from, a name that another command has.
    """

    def __init__(self) -> None:
        self._carried: _Carried | None = None

    def follow(
        self,
        profile: Profile,
        before: Vocabulary,
        after: Vocabulary,
        all_open: Sequence[Vocabulary],
        closed: Sequence[Path],
    ) -> None:
        """Move the takes of a command that an edit has renamed. `all_open` includes `after`.

        If one of the `closed` vocabularies has the old phrase too, it keeps the takes, and the command gets copies.
        """
        if not (renamed := _renamed(before, after)):
            return
        old, new = renamed
        others = {phrases.key(each.phrase) for listed in all_open for each in listed.commands if each is not new}
        recordings = []
        if self._carried and (self._carried.profile, self._carried.phrase) == (profile, old.phrase):
            recordings += self._carried.recordings
        is_under_way = bool(recordings)
        carried_ids = {recording.id for recording in recordings}
        takes = [] if phrases.key(old.phrase) in others else profile.takes_of(after.language, old.phrase)
        takes = [take for take in takes if take.id not in carried_ids]
        if not (takes and _is_in_any(old.phrase, closed)):
            recordings += takes
        elif not is_under_way:
            recordings += profile.change(add=[dataclasses.replace(take, id=0) for take in takes]).added
        self._carried = _Carried(profile, new.phrase, recordings)
        if recordings and phrases.key(new.phrase) not in others:
            profile.relabel(recordings, new.phrase)
