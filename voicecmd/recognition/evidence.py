"""The row of features by which each hypothesis is judged. docs/method.md has them as a table.

A *gap* is the nats by which a hypothesis falls short of the best phones of any kind.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from voicecmd.decoding import rivals
from voicecmd.decoding.alignment import Alignment, align, worst_stretch
from voicecmd.decoding.lexicon import Hypothesis, Lexicon
from voicecmd.phonetics.phones import BLANK
from voicecmd.phonetics.readings import IS_GUESS, IS_VOWEL, LABEL
from voicecmd.recognition.streams import FIRST_PASS_SHARE, Streams

# Of the frame scores, the second pass's CTC and the first's. One phone lasts a few frames, but peaks once.
_STREAM_WEIGHTS = np.array([0.4, 1 - FIRST_PASS_SHARE, FIRST_PASS_SHARE])
_PHONE_STEPS = 4
_WORD_STEPS = 13
_WORST_GAP = 300.0
_FAR_NATS = 25.0  # Leads and margins count up to this.
_FAR_TAKE_FIT = 6.0
_MOST_LOG_COMMANDS = 8.0  # The decision has seen no larger vocabulary.


class Table(NamedTuple):
    """Hypotheses and their features."""

    hypotheses: list[Hypothesis]
    listed: list[bool]  # False for a rival with another number or unit.
    features: dict[str, np.ndarray]  # Each has a value for every hypothesis.


def _aligned(chains: Sequence[bytes], streams: Streams) -> Alignment:
    return align(chains, [streams.frame, streams.second_ctc, streams.first_ctc])


def _totals(alignment: Alignment) -> np.ndarray:
    return _STREAM_WEIGHTS @ np.maximum(alignment.totals, -_WORST_GAP)


def _soft(nats: np.ndarray) -> np.ndarray:
    """Compress a gap, which is at most 0, so that small ones keep their detail."""
    return np.log1p(np.clip(-nats, 0, _WORST_GAP) / 2)


def _fit_features(alignment: Alignment, chains: Sequence[bytes], streams: Streams) -> dict[str, np.ndarray]:
    """Return how well each chain fits by itself."""
    labels = [np.frombuffer(chain, LABEL) for chain in chains]
    phones = np.array([len(each) for each in labels])
    frame_gaps, ctc_gaps, _ = alignment.gaps
    both_gaps = _STREAM_WEIGHTS[0] * frame_gaps + _STREAM_WEIGHTS[1] * ctc_gaps
    on_pause = alignment.labels[0] == BLANK
    on_vowel = IS_VOWEL[alignment.labels[0]]
    speech = streams.second.speech
    speech_steps = speech.sum() + 1
    clarity = streams.second.frame.max(axis=1)
    doubt = -np.log(clarity) @ speech / speech_steps
    ctc_total = _STREAM_WEIGHTS[1:] @ alignment.totals[1:]
    return {
        "frame_gap": _soft(alignment.totals[0]),
        "ctc_gap": _soft(ctc_total),
        "gap_a_phone": _soft(4 * _totals(alignment) / phones),
        "gap_a_step": _soft(20 * alignment.totals[0] / speech_steps),
        "worst_phone": _soft(worst_stretch(both_gaps, _PHONE_STEPS)),
        "worst_word": _soft(worst_stretch(both_gaps, _WORD_STEPS)),
        "worst_clear_word": _soft(worst_stretch(both_gaps * clarity**3, _WORD_STEPS)),
        "worst_vowel": _soft(worst_stretch(frame_gaps * on_vowel, _WORD_STEPS)),
        "worst_consonant": _soft(worst_stretch(frame_gaps * ~(on_vowel | on_pause), _WORD_STEPS)),
        "unexplained_speech": _soft(worst_stretch(frame_gaps * on_pause, _WORD_STEPS)),
        "log_phones": np.log(np.minimum(phones, 30)),
        "log_steps_a_phone": np.log(np.clip(speech_steps / phones, 1, 12)),
        "guessed": np.array([IS_GUESS[each].any() for each in labels], float),
        "doubt": np.full(len(chains), doubt),
    }


def weigh(
    hypotheses: Sequence[Hypothesis], streams: Streams, lexicon: Lexicon, take_fits: Mapping[str, float]
) -> Table:
    """Align some hypotheses, find the best one's rivals, and measure them all. `take_fits` is by taught text."""
    chains = [rivals.labels_of(hypothesis.words) for hypothesis in hypotheses]
    alignment = _aligned(chains, streams)
    costs = np.array([hypothesis.cost for hypothesis in hypotheses])
    spelled = np.array([not hypothesis.transcribed for hypothesis in hypotheses])
    top = int(np.where(spelled, _totals(alignment) - costs, -np.inf).argmax())
    best = hypotheses[top]

    found: dict[bytes, rivals.Rival] = {}
    if streams.has_second_pass and spelled[top]:
        finder = rivals.in_language(lexicon.language(best.entry))
        frame_gaps, ctc_gaps, _ = alignment.gaps[:, top]
        for rival in finder.of(best.words, alignment.places[0, top], frame_gaps + ctc_gaps, streams.frame):
            found.setdefault(rival.labels, rival)
        listed = {b"".join(word.labels for word in each.words) for each in hypotheses if not each.transcribed}
        listed.update(chain for chain, is_spelled in zip(chains, spelled, strict=True) if is_spelled)
        found = {chain: rival for chain, rival in found.items() if chain not in listed}
    if found:
        more = _aligned(list(found), streams)
        alignment = Alignment(*(np.concatenate(pair, axis=1) for pair in zip(alignment, more, strict=True)))
    costs = np.append(costs, [best.cost - rival.log_prior for rival in found.values()])
    scores = _totals(alignment) - costs
    is_row = np.array([*([True] * len(hypotheses)), *(rival.is_quantity for rival in found.values())])

    rows = [
        *hypotheses,
        *(
            best._replace(entry=best.entry._replace(taught=""), words=rival.words)
            for rival in found.values()
            if rival.is_quantity
        ),
    ]
    features = _fit_features(alignment, [*chains, *found], streams)
    features = {name: values[is_row] for name, values in features.items()}
    own = scores[is_row]
    best_spelled = own[np.append(spelled, np.ones(len(own) - len(spelled), bool))].max(initial=own.min())
    # A word too well heard to have rivals tried stands as far ahead as any.
    nearest_word = scores[~is_row].max(initial=best_spelled - _FAR_NATS / 3)
    features["behind"] = np.clip(own - best_spelled, -_FAR_NATS, 0) / 4
    features["word_margin"] = np.clip(own - nearest_word, -_FAR_NATS, _FAR_NATS / 3) / 4
    features["just_behind"] = _soft(2 * np.clip(own - best_spelled, -_FAR_NATS, 0))
    phones = np.array([len(chain) for chain in [*chains, *found]])[is_row] // LABEL().itemsize
    features["choices_a_phone"] = (math.log(lexicon.size) + 2 * costs[is_row]) / (phones + 2)
    features["log_commands"] = np.full(len(rows), min(math.log(lexicon.size), _MOST_LOG_COMMANDS) / 3)
    features["has_takes"] = np.array([bool(each.entry.taught) for each in rows], float)
    fits = [take_fits.get(each.entry.taught, 0) for each in rows]
    features["take_fit"] = np.clip(fits, -_FAR_TAKE_FIT, _FAR_TAKE_FIT)
    return Table(rows, [index < len(hypotheses) for index in range(len(rows))], features)
