"""The row of features by which each hypothesis is judged. docs/method.md has them as a table.

A *gap* is the nats by which a hypothesis falls short of the best phones of any kind.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voicecmd.decoding import rivals
from voicecmd.decoding.alignment import Alignment, align
from voicecmd.decoding.lexicon import Hypothesis, Lexicon
from voicecmd.matching import takes
from voicecmd.matching.templates import Match
from voicecmd.phonetics import readings
from voicecmd.phonetics.phones import BLANK
from voicecmd.phonetics.readings import IS_VOWEL, LABEL, Word
from voicecmd.recognition import streams as joining
from voicecmd.recognition.speaker import Speaker
from voicecmd.recognition.streams import FIRST_PASS_SHARE, Streams
from voicecmd.vocabulary import phrases

# Of the frame scores, the second pass's CTC and the first's. One phone lasts a few frames, but peaks once.
_STREAM_WEIGHTS = np.array([0.4, 1 - FIRST_PASS_SHARE, FIRST_PASS_SHARE])
_PHONE_STEPS = 4
_WORD_STEPS = 13
_WORST_GAP = 300.0
_FAR_NATS = 25.0  # Leads and margins count up to this.
_COMPARED_TEXTS = 8  # The nearest by criterion (21), whose takes are compared by embedding too.
_TAKE_RIVALS = 3
_FAR_EMBEDDING = 0.6  # The distance between unrelated words, which stands in for a missing rival.


class Table(NamedTuple):
    """Hypotheses and their features."""

    hypotheses: list[Hypothesis]
    listed: list[bool]  # False for a rival with another number or unit.
    features: dict[str, np.ndarray]  # Each has a value for every hypothesis.


def _labels(words: Sequence[Word]) -> bytes:
    return readings.joined(word.labels for word in words)[0]


def _aligned(chains: Sequence[bytes], streams: Streams) -> Alignment:
    return align(chains, [streams.frame, streams.second_ctc, streams.first_ctc])


def _totals(alignment: Alignment) -> np.ndarray:
    return _STREAM_WEIGHTS @ np.maximum(alignment.totals, -_WORST_GAP)


def _worst_stretch(gaps: np.ndarray, steps: int) -> np.ndarray:
    """Return the least sum of this many consecutive (hypotheses, steps) gaps."""
    sums = np.cumsum(np.pad(gaps, ((0, 0), (steps, 0))), axis=1)
    return (sums[:, steps:] - sums[:, :-steps]).min(axis=1)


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
    doubt = -np.log(streams.second.frame.max(axis=1)) @ speech / speech_steps
    ctc_total = _STREAM_WEIGHTS[1:] @ alignment.totals[1:]
    return {
        "frame_gap": _soft(alignment.totals[0]),
        "ctc_gap": _soft(ctc_total),
        "gap_a_phone": _soft(4 * _totals(alignment) / phones),
        "gap_a_step": _soft(20 * alignment.totals[0] / speech_steps),
        "worst_phone": _soft(_worst_stretch(both_gaps, _PHONE_STEPS)),
        "worst_word": _soft(_worst_stretch(both_gaps, _WORD_STEPS)),
        "worst_vowel": _soft(_worst_stretch(frame_gaps * on_vowel, _WORD_STEPS)),
        "worst_consonant": _soft(_worst_stretch(frame_gaps * ~(on_vowel | on_pause), _WORD_STEPS)),
        "unexplained_speech": _soft(_worst_stretch(frame_gaps * on_pause, _WORD_STEPS)),
        "log_phones": np.log(np.minimum(phones, 30)),
        "log_steps_a_phone": np.log(np.clip(speech_steps / phones, 1, 12)),
        "doubt": np.full(len(chains), doubt),
    }


def _take_features(
    hypotheses: Sequence[Hypothesis], streams: Streams, speaker: Speaker, match: Match | None
) -> dict[str, np.ndarray]:
    """Return how near each hypothesis's takes are. All is 0 for one that has none."""
    names = ("has_takes", "transcribed", "take_distance", "take_lead", "template_distance", "template_lead")
    rows = np.zeros((len(hypotheses), len(names)))
    texts = [each.entry.taught or phrases.key(each.match.text) for each in hypotheses]
    spoken = joining.spoken_steps(streams.second)
    if match and streams.embedding is not None and len(spoken):
        nearest = dict.fromkeys([*list(match.distances)[:_COMPARED_TEXTS], *texts])
        compared = [text for text in nearest if text in speaker.embeddings]
        distances = takes.text_distances(streams.embedding[spoken], [speaker.embeddings[text] for text in compared])
        for row, hypothesis, text in zip(rows, hypotheses, texts, strict=True):
            if text in compared:
                own = max(distances[compared.index(text)], 0.03)
                others = np.append(np.delete(distances, compared.index(text)), np.full(_TAKE_RIVALS, _FAR_EMBEDDING))
                template = max(match.distances[text], 0.2)
                row[:] = (
                    1,
                    bool(hypothesis.entry.taught),
                    math.log(own / _FAR_EMBEDDING),
                    math.log(max(np.sort(others)[:_TAKE_RIVALS].mean(), 0.03) / own),
                    math.log(template / 0.6),
                    math.log(max(match.rival_distance, 0.2) / template),
                )
    return dict(zip(names, rows.T, strict=True))


def weigh(
    hypotheses: Sequence[Hypothesis],
    streams: Streams,
    lexicon: Lexicon,
    speaker: Speaker,
    match: Match | None,
) -> Table:
    """Align some hypotheses, find the best one's rivals, and measure them all.

    Args:
        match: of the utterance with the speaker's takes, by criterion (21).
    """
    chains = [_labels(hypothesis.words) for hypothesis in hypotheses]
    alignment = _aligned(chains, streams)
    costs = np.array([hypothesis.cost for hypothesis in hypotheses])
    spelled = np.array([not hypothesis.entry.taught for hypothesis in hypotheses])
    top = int(np.where(spelled, _totals(alignment) - costs, -np.inf).argmax())
    best = hypotheses[top]

    found: dict[bytes, rivals.Rival] = {}
    if streams.embedding is not None and spelled[top]:
        finder = rivals.in_language(lexicon.language(best.entry))
        for rival in finder.of(best.words, alignment.places[0, top], alignment.gaps[0, top], streams.frame):
            found.setdefault(_labels(rival.words), rival)
        listed = {chain for chain, is_spelled in zip(chains, spelled, strict=True) if is_spelled}
        found = {chain: rival for chain, rival in found.items() if chain not in listed}
    if found:
        more = _aligned(list(found), streams)
        alignment = Alignment(*(np.concatenate(pair, axis=1) for pair in zip(alignment, more, strict=True)))
    costs = np.append(costs, [best.cost - rival.log_prior for rival in found.values()])
    scores = _totals(alignment) - costs
    is_row = np.array([*([True] * len(hypotheses)), *(rival.is_quantity for rival in found.values())])

    rows = [*hypotheses, *(best._replace(words=rival.words) for rival in found.values() if rival.is_quantity)]
    features = _fit_features(alignment, [*chains, *found], streams)
    features = {name: values[is_row] for name, values in features.items()}
    own = scores[is_row]
    best_spelled = own[np.append(spelled, np.ones(len(own) - len(spelled), bool))].max(initial=own.min())
    # A word too well heard to have rivals tried stands as far ahead as any.
    nearest_word = scores[~is_row].max(initial=best_spelled - _FAR_NATS / 3)
    features["behind"] = np.clip(own - best_spelled, -_FAR_NATS, 0) / 4
    features["word_margin"] = np.clip(own - nearest_word, -_FAR_NATS, _FAR_NATS / 3) / 4
    features["log_choices"] = np.minimum(math.log(lexicon.size) + 2 * costs[is_row], 12) / 3
    features |= _take_features(rows, streams, speaker, match)
    return Table(rows, [index < len(hypotheses) for index in range(len(rows))], features)
