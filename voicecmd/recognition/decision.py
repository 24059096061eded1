"""From log odds to probabilities, and from those to accepted, unsure or rejected."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voicecmd.decoding.lexicon import Lexicon
from voicecmd.matching.fuzzy import softmax
from voicecmd.phonetics.readings import LABEL
from voicecmd.recognition.method import Priors, Scored
from voicecmd.recognition.results import Candidate, Prior, Reason, Status

CANDIDATES = 5
ACCEPT_LOG_ODDS = math.log(3)  # At the middle sensitivity.
_SENSITIVITY_SPAN = 5.0  # Nats from one end of the setting to the other.
_LEAST_ODDS = 1.1  # Even at the highest sensitivity, a tie is a question.
_ASK_SHARE = 0.2  # The probability that the candidates must hold between them.
UNLISTED_NATS = -0.5  # A number or unit is a little less likely to be said where it is not listed.


class Decision(NamedTuple):
    """What to make of some scored hypotheses. The last three fields are of the best."""

    status: Status
    reason: Reason
    candidates: tuple[Candidate, ...] = ()
    log_odds: float = -math.inf
    phones: int = 0
    by_takes: bool = False


def _sound(scored: Scored) -> bytes | str:
    return b"".join(word.labels for word in scored.hypothesis.words) or scored.hypothesis.match.text


def _by_meaning(scored: Sequence[Scored], lexicon: Lexicon, priors: Priors) -> list[Scored]:
    """Return the best hypothesis of each meaning, with the odds of all the commands that share it, best first.

    A command is not diluted by a twin that is switched off, or that stands in a later vocabulary.
    """
    listed = [(each, priors(each.hypothesis.entry)) for each in scored if each.listed]
    owners: dict[bytes | str, float] = {}  # For each sound, the first vocabulary in which it is active.
    for each, prior in listed:
        if prior is Prior.ACTIVE:
            owners[_sound(each)] = min(owners.get(_sound(each), math.inf), each.hypothesis.entry.vocabulary)
    meanings: dict[object, dict[object, Scored]] = defaultdict(dict)
    for each, prior in sorted(listed, key=lambda pair: -pair[0].log_odds):
        owns_its_sound = prior is Prior.ACTIVE and owners[_sound(each)] == each.hypothesis.entry.vocabulary
        if owns_its_sound or (prior is Prior.IGNORED and _sound(each) not in owners):
            commands = meanings[lexicon.meaning(each.hypothesis), prior]
            commands.setdefault(each.hypothesis.entry.command, each._replace(log_odds=each.log_odds + prior.value))
    summed = [
        next(iter(commands.values()))._replace(
            log_odds=np.logaddexp.reduce([each.log_odds for each in commands.values()])
        )
        for commands in meanings.values()
    ]
    return sorted(summed, key=lambda each: -each.log_odds)


def decide(scored: Sequence[Scored], lexicon: Lexicon, priors: Priors, sensitivity: float) -> Decision:
    """Weigh the best meaning against the others, against unlisted numbers and units, and against any other sound."""
    ranked = _by_meaning(scored, lexicon, priors)
    if not ranked:
        return Decision(Status.REJECTED, Reason.UNKNOWN)
    other_log_odds = np.logaddexp.reduce([0, *(each.log_odds + UNLISTED_NATS for each in scored if not each.listed)])
    *shares, other = softmax(np.array([*(each.log_odds for each in ranked), other_log_odds])).tolist()
    candidates = tuple(
        Candidate(lexicon.command(entry), match.text, match.slots, share, entry.vocabulary)
        for ((entry, match, *_), *_), share in zip(ranked[:CANDIDATES], shares, strict=False)
    )
    best = ranked[0]
    needed_odds = max(_LEAST_ODDS, math.exp(ACCEPT_LOG_ODDS + _SENSITIVITY_SPAN * (0.5 - sensitivity)))
    if 1 - other < _ASK_SHARE:
        verdict = Status.REJECTED, Reason.UNKNOWN
    elif priors(best.hypothesis.entry) is Prior.IGNORED:
        verdict = Status.REJECTED, Reason.INACTIVE
    elif best.hypothesis.match.partial:
        verdict = Status.UNSURE, Reason.PARTIAL
    elif shares[0] >= needed_odds * (1 - shares[0]):
        verdict = Status.ACCEPTED, Reason.NONE
    else:
        verdict = Status.UNSURE, Reason.CLOSE_CALL if sum(shares[1:]) > other else Reason.UNCLEAR
    phones = sum(len(word.labels) for word in best.hypothesis.words) // LABEL().itemsize
    return Decision(*verdict, candidates, best.log_odds, phones, best.by_takes)
