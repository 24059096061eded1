"""How often each command acts, asks and is corrected. The counts hold no sound, no times and no slot's value."""

import logging
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from voicecmd.phonetics.phones import family
from voicecmd.profile import database

SUFFIX = ".counts"
_SCHEMA = """
CREATE TABLE IF NOT EXISTS counts (
    language TEXT, phrase TEXT, acted INTEGER DEFAULT 0, asked INTEGER DEFAULT 0, corrected INTEGER DEFAULT 0,
    PRIMARY KEY (language, phrase)
)"""

_log = logging.getLogger(__name__)


class Outcome(StrEnum):
    """What became of a command that the user meant."""

    ACTED = "acted"  # It was accepted at once.
    ASKED = "asked"  # The user chose it in answer to a question.
    CORRECTED = "corrected"  # The user named it after a wrong or a rejected result.


class Count(NamedTuple):
    """One command's outcomes."""

    phrase: str
    acted: int
    asked: int
    corrected: int

    @property
    def troubles(self) -> int:
        """How often it did not act at once."""
        return self.asked + self.corrected


class Counts:
    """A profile's counts, in a file beside it. A failure is logged and no more, since it must not stop listening."""

    def __init__(self, profile_path: Path) -> None:
        self._path = profile_path.with_suffix(SUFFIX)

    def add(self, language: str, phrase: str, outcome: Outcome) -> None:
        """Count one outcome of the command with this phrase."""
        column = Outcome(outcome).value
        statement = f"""
            INSERT INTO counts (language, phrase, {column}) VALUES (?, ?, 1)
            ON CONFLICT (language, phrase) DO UPDATE SET {column} = {column} + 1"""
        self._execute(statement, [(family(language), phrase)])

    def troublesome(self, language: str) -> list[Count]:
        """Return the commands that have asked or been corrected, the most troublesome first."""
        if not self._path.exists():
            return []
        query = """
            SELECT phrase, acted, asked, corrected FROM counts WHERE language = ? AND asked + corrected > 0
            ORDER BY asked + corrected DESC, acted, phrase"""
        return [Count(*row) for row in self._execute(query, [(family(language),)])]

    def reset(self, language: str, phrases: Iterable[str]) -> None:
        """Start some commands' counts afresh."""
        if self._path.exists():
            keys = [(family(language), phrase) for phrase in phrases]
            self._execute("DELETE FROM counts WHERE language = ? AND phrase = ?", keys)

    def _execute(self, statement: str, arguments: Iterable[tuple[str, ...]]) -> list[tuple[str, int, int, int]]:
        try:
            with database.expendable(self._path, _SCHEMA) as counts:
                return [row for values in arguments for row in counts.execute(statement, values)]
        except OSError as error:
            _log.info("Going on without the commands' counts: %s", error)
            return []
