"""The default method: the phone model, the speaker's vowels and taught takes, in one ranking.

One stream of the model searches the whole vocabulary as the person speaks. When asked for a ranking, the best few
dozen are scored again with all the evidence.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voicecmd.acoustic import model
from voicecmd.acoustic.model import DELAY_STEPS, SPAN_FLOOR, SPIKE_FLOOR, STEP_FRAMES, Heard
from voicecmd.decoding import search
from voicecmd.decoding.lexicon import Hypothesis, Lexicon
from voicecmd.decoding.search import Search
from voicecmd.dsp import syllables
from voicecmd.dsp.frames import Audio
from voicecmd.matching import takes
from voicecmd.matching.vowels import SpeakerVowels
from voicecmd.phonetics import readings, vowels
from voicecmd.phonetics.phones import VOWELS
from voicecmd.recognition import calibration, homogeneity
from voicecmd.recognition.matcher import Scored, Tick
from voicecmd.recognition.speaker import Speaker
from voicecmd.vocabulary import phrases

SHORTLIST, _SLOT_BEAM = 32, 15.0
_SPEECH = 0.5
_SILENT = 0.98  # Steps this surely blank are skipped, after the first few in a row.
_KEPT_SILENT_STEPS = 2
_LEAST_PHONES = 0.7  # In all the spikes of a sound that is worth ranking.
_ONSETS, _ONSET_COST, _ONSET_RANKS = (2, 3), 7.0, 3  # Phones said twice, as in "o- open", for the best few.
_LEAST_FIT = 0.05
_SYLLABLE_FRAMES = 42  # From vowel to vowel, in speech by syllables.
_SOUND_STRICTNESS = 1.5  # A spectrum alone tells sounds apart less well than the model does words.
_NEAREST_TAKES = 4
_TAKE_CAUTION = 0.5  # Nats. On new voices, takes let more unlisted words through than the fit expects.
_RIVAL_MARGIN, _CLOSE_CALL = 2.5, 0.5
_NEGLIGIBLE_NATS = 0.01
_LEAST_DOUBT, _MOST_DOUBT = 0.3, 0.85
_FEW_STEPS, _USUAL_STEPS = 3, (15, 50)  # The weights were fitted on words, and say nothing of a click or a sentence.


class _Clarity(NamedTuple):
    """How much speech the model heard, and how unsure it was of the phones, in nats a step. By default, as usual."""

    steps: float = 20
    doubt: float = 0.5

    @classmethod
    def of(cls, heard: Heard) -> "_Clarity":
        steps = (1 - heard.spans[:, 0]).sum()
        return cls(steps, -np.log(heard.spans.max(axis=1)).sum() / (steps + _FEW_STEPS))


class Fused:
    lag_s = DELAY_STEPS * model.STEP_S

    def __init__(self, lexicon: Lexicon, speaker: Speaker) -> None:
        self.lexicon, self.vowels, self._speaker = lexicon, speaker.vowels, speaker
        self._model, self._language = model.PhoneModel(lexicon.language), lexicon.language
        self.begin()

    def reset(self) -> None:
        self._model.reset()

    def hear(self, ticks: Sequence[Tick]) -> list[Tick]:
        spikes, spans, embedding = self._model.step(np.concatenate([tick.audio.power for tick in ticks]))
        speech, any_sound = (spans[:, 0] < 1 - _SPEECH).tolist(), self._speaker.sounds is not None
        heard = []
        for number, (audio, end_s, loud, *_) in enumerate(ticks):
            steps = slice(2 * number, 2 * number + 2)
            halves = (True, True) if loud and any_sound else speech[steps]
            heard.append(Tick(audio, end_s, loud, halves, Heard(spikes[steps], spans[steps], embedding[steps])))
        return heard

    def begin(self) -> None:
        self._search, self._heard = Search(self.lexicon.graph), list[Heard]()
        self._searched: list[int] = []  # The utterance's steps that were not skipped.
        self._silent_steps, self._unfinished = 0, -math.inf

    def follow(self, tick: Tick) -> None:
        heard = tick.heard
        assert heard
        for half in (0, 1):
            silent = heard.spans[half, 0] > _SILENT and heard.spikes[half, 0] > _SILENT
            self._silent_steps = self._silent_steps + 1 if silent else 0
            if self._silent_steps <= _KEPT_SILENT_STEPS:
                self._search.step(model.label_scores(heard.spans[half], self._language, SPAN_FLOOR))
                self._searched.append(2 * len(self._heard) + half)
        self._heard.append(heard)

    def unfinished(self, log_odds: float) -> bool:
        return self._unfinished > log_odds - _RIVAL_MARGIN

    def rank(self, audio: Audio, noise: np.ndarray) -> list[Scored]:
        heard, self._unfinished = Heard.joined(self._heard), -math.inf
        scored, speech, sounds = [], self._speaker.speech, self._speaker.sounds
        if (1 - heard.spikes[:, 0]).sum() >= _LEAST_PHONES or (heard.spans[:, 0] < 1 - _SPEECH).sum() > 5:
            match = speech.match(takes.speech_features(audio.power, heard)) if speech else None
            clarity = _Clarity.of(heard)
            scored = self._typed(heard, clarity, audio, noise, match.distances if match else {})
            if match and (taught := self._taught(match, scored, clarity)):
                scored = self._overruled(scored, max(taught, key=lambda entry: entry.log_odds)) + taught
        if sounds and (match := sounds.match(takes.sound_features(audio.power))):
            scored += self._taught(match, [], _Clarity(), _SOUND_STRICTNESS)
        return scored

    def _taught(
        self, match: takes.Match, typed: list[Scored], clarity: _Clarity, strictness: float = 1
    ) -> list[Scored]:
        nearest = list(match.distances)[:_NEAREST_TAKES]
        evidence = calibration.evidence(
            distance=strictness * np.array([*map(match.distances.get, nearest), match.opening]),
            rivals=match.rivals,
            spread=match.spread,
            doubt=min(clarity.doubt, _MOST_DOUBT),
            log_steps=np.log(np.clip(clarity.steps + _FEW_STEPS, *_USUAL_STEPS)),
            contradicted=[*self._contradicted(nearest, typed), 0],
            taught=1,
        )
        *log_odds, longer = (evidence @ calibration.WEIGHTS - _TAKE_CAUTION).tolist()
        self._unfinished = max(self._unfinished, longer)
        rows = zip(nearest, log_odds, evidence, strict=False)
        return [Scored(h, odds, row) for text, odds, row in rows for h in self.lexicon.find(text)]

    def _contradicted(self, keys: list[str], typed: list[Scored]) -> list[float]:
        """Return the nats by which the phones speak for a command with no takes, and against each taught text.

        A take of "bat" is also near to "bad". But a take that was itself heard as "bad" is there to overrule the model.
        """
        best: dict[str, Scored] = {}
        for entry in sorted(typed, key=lambda entry: -entry.log_odds):
            best.setdefault(phrases.key(entry.hypothesis.text), entry)
        if not (rival := next((entry for key, entry in best.items() if not self._speaker.has_taught(key)), None)):
            return [0] * len(keys)
        own = [best[key].log_odds if key in best else -math.inf for key in keys]
        leads, labels = np.logaddexp(0, rival.log_odds - np.logaddexp(0, own)), rival.hypothesis.labels
        return [
            nats if nats > _NEGLIGIBLE_NATS and self._speaker.is_told_apart(key, labels, self._language) else 0
            for key, nats in zip(keys, leads, strict=True)
        ]

    def _overruled(self, typed: list[Scored], take: Scored) -> list[Scored]:
        """Let a near take pull the untaught commands that it was itself heard as down to a close call, at most."""
        key, floor, kept = phrases.key(take.hypothesis.text), take.log_odds - _CLOSE_CALL, []
        for hypothesis, log_odds, evidence in typed:
            leads = 0 < floor < log_odds and not self._speaker.has_taught(phrases.key(hypothesis.text))
            if leads and not self._speaker.is_told_apart(key, hypothesis.labels, self._language):
                log_odds = max(floor, log_odds - take.log_odds)
            kept.append(Scored(hypothesis, log_odds, evidence))
        return kept

    def _typed(
        self, heard: Heard, clarity: _Clarity, audio: Audio, noise: np.ndarray, taught: dict[str, float]
    ) -> list[Scored]:
        """Score commands as they are spelled, given the distance to each taught text."""
        first = model.label_scores(heard.spans[self._searched], self._language, SPAN_FLOOR)
        shortlist = self.lexicon.shortlist(self.lexicon.graph.finished(self._search.top), first, SHORTLIST, _SLOT_BEAM)
        if not shortlist:
            return []
        shortlist += [
            h._replace(labels=h.labels[: 2 * phones] + h.labels, cost=h.cost + _ONSET_COST)
            for h in shortlist[:_ONSET_RANKS]
            for phones in _ONSETS
            if len(h.labels) > 2 * (phones + 1)
        ]
        spans, by_syllables = heard.spans, np.zeros(len(shortlist))
        if self.vowels and (found := syllables.find(audio.power, noise)):
            fits = self.vowels.fits(audio, found, noise)
            spans = _with_vowels(spans, found, fits, self.vowels)
            if len(found) > 1 and np.median(np.diff([s.nucleus.start for s in found])) > _SYLLABLE_FRAMES:
                by_syllables = self._by_syllables(shortlist, fits)
        spikes = model.label_scores(heard.spikes[self._searched], self._language, SPIKE_FLOOR)
        spans = model.label_scores(spans[self._searched], self._language, SPAN_FLOOR)
        totals = search.in_streams([h.labels for h in shortlist], [spikes, spans])
        free = np.array([[spikes.max(axis=1).sum()], [spans.max(axis=1).sum()]])
        gaps = np.maximum(totals - free - [h.cost for h in shortlist], -1e4)
        keys, phones = [phrases.key(h.text) for h in shortlist], np.array([len(h.labels) // 2 for h in shortlist])
        least = min(taught.values(), default=0)
        evidence = calibration.evidence(
            spike_gap=gaps[0],
            span_gap=gaps[1],
            syllable_gap=by_syllables,
            phones=phones,
            slow_phones=phones * by_syllables.any(),
            gap_per_phone=gaps[0] / phones,
            clear_gap=gaps[0] / (_LEAST_DOUBT + clarity.doubt),
            speech_steps=clarity.steps,
            log_commands=math.log(len(self.lexicon.commands)),
            behind=[taught.get(key, least) - least for key in keys],
            own_distance=[taught.get(key, 0) for key in keys],
            typed=1,
        )
        log_odds = evidence @ calibration.WEIGHTS
        lead = self._search.best_unfinished() - self.lexicon.graph.finished(self._search.top).max()
        self._unfinished = max(self._unfinished, float(log_odds.max() + calibration.SHARPNESS * lead))
        return list(map(Scored, shortlist, log_odds.tolist(), evidence))

    def _by_syllables(self, shortlist: list[Hypothesis], fits: np.ndarray) -> np.ndarray:
        """Return the papers' criterion, which also counts the syllables, against its best."""
        chains = [b"".join(readings.read(text, self._language).vowels for text in h.spoken) for h in shortlist]
        voiced = [index for index, chain in enumerate(chains) if chain]
        totals = np.full(len(chains), -30.0)
        totals[voiced] = Search.of([chains[index] for index in voiced]).run(homogeneity.syllable_scores(fits))
        return np.maximum(totals - totals.max(), -30)


def _with_vowels(
    spans: np.ndarray, found: list[syllables.Syllable], fits: np.ndarray, known: SpeakerVowels
) -> np.ndarray:
    """Share out each step's probability of a vowel afresh, by the speaker's memberships in its syllable."""
    covered = np.flatnonzero(vowels.covered(known.keys))
    weights = fits[:, 1:].reshape(len(fits), len(VOWELS), 2).max(axis=2)[:, covered] + _LEAST_FIT
    spans = spans.copy()
    for (span, _), weight in zip(found, weights, strict=True):
        steps = slice(span.start // STEP_FRAMES + DELAY_STEPS, span.stop // STEP_FRAMES + DELAY_STEPS)
        before = spans[steps, covered + 1]
        spans[steps, covered + 1] = before * weight * (before.sum(axis=1) / (before @ weight + 1e-12))[:, None]
    return spans
