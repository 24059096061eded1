"""Recorded scores, so that two recognizers can be compared at one stray rate by moving the threshold afterwards."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from benchmarks.cases import Case, Clip
from voicecmd import Candidate, Reason, Recognizer

STRAY_PERCENT = 5
_LEFT_TO_THE_SCORE = (Reason.NONE, Reason.CLOSE_CALL, Reason.UNCLEAR, Reason.UNKNOWN)


class Answer(NamedTuple):
    """The best candidate of a clip."""

    listed: bool  # The clip says a command of the vocabulary.
    correct: bool
    score: float  # A probability, and 0 where no threshold would let it act.


class Rates(NamedTuple):
    """Percentages of the listed clips."""

    top1: float
    right: float
    wrong: float


def _label(candidate: Candidate) -> str:
    """Return a candidate as a case's texts write it: its command or, where it has slots, their sorted values."""
    values = [part for value in candidate.slots.values() for part in value.split("|") if part != "-"]
    return "|".join(sorted(values)) or candidate.command.phrase


def answers(recognizer: Recognizer, clips: Iterable[Clip], unlisted: frozenset[str]) -> list[Answer]:
    """Return each clip's highest-scoring candidate. Clips with no text, or with one of these, are not listed."""
    found = []
    for text, samples in clips:
        listed = bool(text) and text not in unlisted
        heard = [each for each in recognizer.recognize(samples) if each.reason in _LEFT_TO_THE_SCORE]
        firsts = [each.candidates[0] for each in heard if each.candidates]
        if best := max(firsts, key=lambda candidate: candidate.score, default=None):
            found.append(Answer(listed, listed and _label(best) == text, best.score))
        else:
            found.append(Answer(listed, False, 0.0))
    return found


def of_case(case: Case, size: int, snr_db: float) -> list[Answer]:
    """Return the answers to a sample of a case. If it has no unlisted clips, a third of its commands are left out."""
    texts = sorted({text for _, text in case.rows()})
    unlisted = frozenset() if "" in texts or case.has_slots else frozenset(texts[1::3])
    return answers(case.recognizer(unlisted), case.clips("test", size, snr_db), unlisted)


def at_equal_stray(found: Sequence[Answer]) -> Rates:
    """Return the rates at the lowest threshold that lets no more than STRAY_PERCENT of the unlisted clips act."""
    strays = sorted((answer.score for answer in found if not answer.listed), reverse=True)
    threshold = strays[len(strays) * STRAY_PERCENT // 100] if strays else 0.0
    listed = [answer for answer in found if answer.listed]
    first = sum(answer.correct for answer in listed)
    acted = [answer for answer in listed if answer.score > threshold]
    right = sum(answer.correct for answer in acted)
    return Rates(*(100 * count / len(listed) for count in (first, right, len(acted) - right)))


def comparison(with_it: Sequence[Answer], without_it: Sequence[Answer]) -> list[str]:
    """Return a row's cells: the numbers of listed and unlisted clips, then each of `Rates` with and without."""
    listed = sum(answer.listed for answer in with_it)
    pairs = zip(at_equal_stray(with_it), at_equal_stray(without_it), strict=True)
    return [f"{listed} + {len(with_it) - listed}", *(f"{on:.1f} / {off:.1f}" for on, off in pairs)]


HEADINGS = ("listed + unlisted clips", "top1, with / without", f"right at stray {STRAY_PERCENT}", "wrong")
