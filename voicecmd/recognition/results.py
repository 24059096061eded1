"""What the recognizer reports."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Any, NamedTuple

from voicecmd.dsp.frames import Audio
from voicecmd.vocabulary.commands import Command


class Prior(Enum):
    """Whether a command may be accepted now, as nats added to its odds."""

    ACTIVE = 0.0
    IGNORED = -1.0  # Known, so that it is not taken for its nearest neighbour.
    ABSENT = -math.inf


class Status(StrEnum):
    """What the recognizer makes of an utterance."""

    ACCEPTED = "accepted"
    UNSURE = "unsure"
    REJECTED = "rejected"


class Reason(StrEnum):
    """Why an utterance was not accepted."""

    NONE = ""
    CLOSE_CALL = "close call"
    UNCLEAR = "unclear"
    PARTIAL = "part of a name"
    AFTER_DOUBT = "follows an unsure command"
    UNKNOWN = "not a command"
    INACTIVE = "inactive command"
    TOO_LONG = "too long"
    DAMAGED = "sound was lost"
    ASLEEP = "asleep"
    CONFIRM = "needs confirming"


class Candidate(NamedTuple):
    """A command that may have been said."""

    command: Command
    text: str  # The phrase, with its slots filled by what was said.
    slots: Mapping[str, str]
    score: float  # The probability that this was said.
    vocabulary: int = 0  # Which of the recognizer's vocabularies holds the command.

    def to_json(self) -> dict[str, Any]:
        """Return its phrase and score and, where the phrase has slots or alternatives, what was said."""
        fields: dict[str, Any] = {"command": self.command.phrase, "score": round(self.score, 4)}
        if self.slots or self.text != self.command.phrase:
            fields |= {"text": self.text, "slots": dict(self.slots)}
        return fields


@dataclass(frozen=True)
class Utterance:
    """A stretch of speech and the decision on it. Times count from the start of the stream."""

    start_s: float
    end_s: float
    decided_s: float
    status: Status
    reason: Reason
    candidates: tuple[Candidate, ...]  # Best first.
    audio: Audio = field(compare=False, repr=False)
    chained: bool = False  # It follows another command in one breath.

    def to_json(self, file: str | None = None) -> dict[str, Any]:
        """Return the line that `recognize --json` prints."""
        candidates = [candidate.to_json() for candidate in self.candidates]
        times = {"start": round(self.start_s, 3), "end": round(self.end_s, 3), "decided": round(self.decided_s, 3)}
        return {"file": file, **times, "status": self.status, "reason": self.reason, "candidates": candidates}
