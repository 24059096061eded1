"""From scores to probabilities, and from those to accepted, unsure or rejected."""

import math
from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

import numpy as np

from voicecmd.decoding import confusable
from voicecmd.decoding.lexicon import Lexicon
from voicecmd.matching.fuzzy import softmax
from voicecmd.recognition.matcher import Scored
from voicecmd.recognition.results import Candidate, Reason, Status
from voicecmd.vocabulary.commands import Command

CANDIDATES = 5
ACCEPT_LOG_ODDS = 1.0  # At the middle sensitivity.
_SENSITIVITY_SPAN = 5.0  # Nats from one end of the setting to the other.
_CONFUSABLE_MARGIN = 2.5  # Nats.
_ASK_SHARE = 0.3  # The probability that the first three candidates must hold between them.


class Standing(Enum):
    """A command's prior, in nats."""

    EXPECTED = 2.5  # An answer to a question. It beats a command that sounds the same, but no other sound.
    ACTIVE = 0.0
    IGNORED = -2.5  # Known, so that it is not taken for its nearest neighbour; an active homophone still wins.
    ABSENT = -math.inf


class Decision(NamedTuple):
    status: Status
    reason: Reason
    candidates: tuple[Candidate, ...]
    log_odds: float = -math.inf  # Of the best.


def _too_close(ranked: list[Scored], language: str) -> bool:
    """Say whether a command known to sound like the best trails it by less than such a pair needs."""
    best, *others = ranked
    near = [h.labels for h, log_odds, _ in others if log_odds > best.log_odds - _CONFUSABLE_MARGIN and h.labels]
    return bool(near and best.hypothesis.labels) and confusable.any_alike(best.hypothesis.labels, near, language)


def decide(
    scored: list[Scored], lexicon: Lexicon, standing: Callable[[Command], Standing], sensitivity: float
) -> Decision:
    """Weigh the best command against the others, and against any other sound."""
    best: dict[object, Scored] = {}
    for hypothesis, log_odds, _ in sorted(scored, key=lambda entry: -entry.log_odds):
        prior = standing(lexicon.commands[hypothesis.command])
        if prior is not Standing.ABSENT:
            best.setdefault((hypothesis.command, *hypothesis.slots.items()), Scored(hypothesis, log_odds + prior.value))
    ranked = sorted(best.values(), key=lambda entry: -entry.log_odds)
    if not ranked:
        return Decision(Status.REJECTED, Reason.UNKNOWN, ())
    first = standing(lexicon.commands[ranked[0].hypothesis.command])
    *shares, other = softmax(np.array([*(entry.log_odds for entry in ranked), max(0, first.value)])).tolist()
    candidates = tuple(
        Candidate(lexicon.commands[h.command], h.text, h.slots, share)
        for (h, *_), share in zip(ranked[:CANDIDATES], shares, strict=False)
    )
    needed_odds = max(1.1, math.exp(ACCEPT_LOG_ODDS + _SENSITIVITY_SPAN * (0.5 - sensitivity)))
    if sum(shares[:3]) < _ASK_SHARE:
        verdict = Status.REJECTED, Reason.UNKNOWN
    elif first is Standing.IGNORED:
        verdict = Status.REJECTED, Reason.INACTIVE
    elif shares[0] >= needed_odds * (1 - shares[0]) and not _too_close(ranked, lexicon.language):
        verdict = Status.ACCEPTED, Reason.NONE
    else:
        verdict = Status.UNSURE, Reason.CLOSE_CALL if sum(shares[1:]) > other else Reason.UNCLEAR
    return Decision(*verdict, candidates, ranked[0].log_odds)
