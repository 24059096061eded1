"""Criterion (21) on whole takes: template matching by dynamic time warping, with no neural model.

A take is a piecewise-regular object whose segments are 20 ms steps, each with an autoregressive (AR) spectrum on the
mel scale. The warping path plays the part of the article's neighbourhoods.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voicecmd.dsp import ar, frames, syllables
from voicecmd.dsp.frames import BANDS, Audio
from voicecmd.matching.distances import symmetric_itakura_saito

VERSION = 1  # Of `Template.of`, for whoever stores its results.

_STEP_FRAMES = 2
_AR_ORDER = 20
_PRE_EMPHASIS = (frames.band_edges_hz()[1:-1] / 1000).astype(np.float32)
_FLOOR = 1e-3  # Of the speech's mean power. What lies deeper changes with the room.
_CHANNEL_SHARE = 0.65  # Of a take's mean log spectrum, which is put down to the voice and the microphone.

_NOISE_MARGIN = 3  # Steady noise seldom passes this many times its mean.
_LOUDEST_ROOM = 0.03  # Of the loudest frame.
_RANGE_DB = 33  # From the loudest step to the faintest that counts.
_FADE_DB = 20  # A step's weight grows to 1 over the lowest part of that range.
_LEAST_WEIGHT = 0.1
_MARGIN_STEPS = 3  # Kept around each sound, for the consonants that noise hides.
_BURST_GAP_STEPS = 8
_FAINT_BURST = 0.04  # Of the strongest burst's energy: a breath, a click or the clatter of the room.

_STRETCH_COST = 0.2  # Of a step that is held while the other side advances.
_FAR = 1e4
_BLOCK_STEPS = 64  # Of the query, so that memory does not grow with its length.
_SHORTLIST = 120  # Takes. A larger bank is first searched with longer steps.
_COARSE_STEPS = 3
_OUTLINE_STEPS = 10

_NEAREST_WEIGHTS = np.array([0.6, 0.3, 0.1])  # Of a text's three nearest takes.
_MORE_TO_COME_STEPS = 6  # Of full weight: a short syllable.
_RIVALS = 3

# A logistic regression for "the nearest text was said", on the logarithms of four measures. Each measure is held to
# the range that it was fitted on.
_BIAS = -15.3  # Half a nat under the fit, since a wrong action is worse than a question.
_PER_DISTANCE = -21.8
_PER_RIVAL_DISTANCE = 18.3
_PER_TEXTS = 1.46  # The more texts there are, the nearer the rivals lie by chance.
_MOST_TEXTS = 40
_PER_STEPS = 1.26
_USUAL_STEPS = (10, 40)
_LEAST_DISTANCE = 0.1


def _pooled(rows: np.ndarray, count: int) -> np.ndarray:
    """Return the mean of each `count` consecutive rows. The last mean may be of fewer."""
    starts = np.arange(0, len(rows), count)
    sizes = np.diff(starts, append=len(rows)).astype(np.float32)
    return (np.add.reduceat(rows, starts).T / sizes).T


def _sounding_steps(energy: np.ndarray, noise_energy: float) -> np.ndarray:
    """Return the steps in or beside a sound, given each one's energy above the noise. Long pauses are left out."""
    peak = energy.max()
    threshold = np.clip(0.3 * noise_energy, peak * 10 ** (-_RANGE_DB / 10), peak / 10)
    loud = np.flatnonzero(energy >= threshold)
    bursts = np.split(loud, np.flatnonzero(np.diff(loud) > _BURST_GAP_STEPS) + 1)
    strengths = np.array([energy[burst].sum() for burst in bursts])
    kept = np.zeros(len(energy), bool)
    for burst, strength in zip(bursts, strengths, strict=True):
        if strength >= _FAINT_BURST * strengths.max():
            kept[max(0, burst[0] - _MARGIN_STEPS) : burst[-1] + _MARGIN_STEPS + 1] = True
    return np.flatnonzero(kept)


def _room_of(power: np.ndarray) -> np.ndarray:
    """Return a recording's (BANDS,) noise. In a tightly cut one, even the quietest part is the sound itself."""
    quietest = syllables.room(power)
    most = _LOUDEST_ROOM * power.sum(axis=1).max()
    return quietest * (most / quietest.sum()) if quietest.sum() > most else quietest


def _ar_envelopes(power: np.ndarray) -> np.ndarray:
    """Smooth (steps, BANDS) power with an AR model of its square root, which fits valleys as well as peaks."""
    magnitude = np.sqrt(power)
    shape = ar.psd(ar.levinson(ar.spectrum_lags(magnitude, _AR_ORDER)), BANDS)
    gain = magnitude.mean(axis=1, keepdims=True) / shape.mean(axis=1, keepdims=True)
    return np.square(gain * shape).astype(np.float32)


class Template(NamedTuple):
    """A take or an utterance, ready to be matched. Powers are float32, relative to the level of its speech."""

    envelopes: np.ndarray  # (steps, BANDS) AR power spectra.
    weights: np.ndarray  # (steps,) from 0.1 for a faint step to 1.
    noise: np.ndarray  # (BANDS,) power of the room that it was recorded in.

    @classmethod
    def of(cls, audio: Audio, noise: np.ndarray | None = None) -> "Template | None":
        """Analyse a sound, or return None if nothing in it stands out from the room.

        Args:
            audio: the sound, with any amount of the room before and after it.
            noise: the room's (BANDS,) mean mel power. By default, that of the quietest part of the audio.
        """
        if len(audio.power) < _STEP_FRAMES:
            return None
        room = _PRE_EMPHASIS * (_room_of(audio.power) if noise is None else noise)
        power = _PRE_EMPHASIS * _pooled(audio.power, _STEP_FRAMES)
        energy = np.maximum(power - _NOISE_MARGIN * room, 0).sum(axis=1)
        if not energy.any():
            return None
        steps = _sounding_steps(energy, room.sum())
        level_db = frames.decibels(energy[steps] / energy.max())
        weights = np.clip((level_db + _RANGE_DB) / _FADE_DB, _LEAST_WEIGHT, 1)
        speech = np.maximum(power[steps] - room, 0).mean(axis=1)
        level = speech[speech >= speech.max() / 10].mean()
        envelopes = _ar_envelopes(power[steps] / level + _FLOOR)
        return cls(envelopes, weights.astype(np.float32), (room / level).astype(np.float32))

    def outline(self) -> np.ndarray:
        """Return a unit vector of fixed length, which lies near those of like sounds. It takes no aligning."""
        ends = np.cumsum(self.weights)
        steps = np.searchsorted(ends, np.linspace(0, ends[-1], _OUTLINE_STEPS + 2)[1:-1])
        logs = np.log(self.envelopes[steps, ::2])
        logs -= logs.mean(axis=1, keepdims=True)
        logs -= _CHANNEL_SHARE * logs.mean(axis=0)
        return logs.ravel() / (np.linalg.norm(logs) + 1e-9)

    def coarse(self) -> "Template":
        """Return the same sound in fewer, longer steps."""
        return Template(_pooled(self.envelopes, _COARSE_STEPS), _pooled(self.weights, _COARSE_STEPS), self.noise)


class _Alignment(NamedTuple):
    """A query's distances from each of some takes, as (takes,) arrays."""

    whole: np.ndarray  # Along the best path.
    opening: np.ndarray  # The same, to the part of the take that fits best and leaves more to come.
    chance: np.ndarray  # Between all pairs of steps, in no order.


class _Chain:
    """Templates end to end, so that one pass of time warping serves them all."""

    def __init__(self, templates: Sequence[Template]) -> None:
        self._envelopes = np.concatenate([template.envelopes for template in templates])
        self._weights = np.concatenate([template.weights for template in templates])
        self._noises = np.array([template.noise for template in templates])
        self._lengths = np.array([len(template.weights) for template in templates])
        self._last = np.cumsum(self._lengths) - 1
        self._first = self._last - self._lengths + 1
        self._totals = np.add.reduceat(self._weights, self._first)

    def _by_step(self, by_take: np.ndarray) -> np.ndarray:
        return np.repeat(by_take, self._lengths, axis=0)

    def spectra(self, noise: np.ndarray) -> np.ndarray:
        """Return (steps, BANDS) gain-normalised spectra, as they would be in a room at least as noisy as this."""
        missing_noise = np.maximum(noise - self._noises, 0)
        logs = np.log(self._envelopes + self._by_step(missing_noise)) / 2
        logs -= logs.mean(axis=1, keepdims=True)
        means = np.add.reduceat(logs * self._weights[:, None], self._first) / self._totals[:, None]
        logs -= self._by_step(_CHANNEL_SHARE * means)
        return np.exp(logs)

    def align(self, query: Template, more_steps: float = _MORE_TO_COME_STEPS) -> _Alignment:
        """Warp a query onto every take. A path pays for each step of both once, in proportion to its weight."""
        noise = np.maximum(query.noise, np.median(self._noises, axis=0))
        references = self.spectra(noise)
        spectra = _Chain([query]).spectra(noise)
        walls = np.zeros(len(self._weights))
        walls[self._first] = _FAR
        above = np.full(len(self._weights), _FAR)
        diagonal = _FAR - walls
        unordered = np.zeros(len(self._weights))
        for start in range(0, len(spectra), _BLOCK_STEPS):
            block = slice(start, start + _BLOCK_STEPS)
            rows = _step_distances(spectra[block], references)
            unordered += query.weights[block] @ rows
            for row, weight in zip(rows, query.weights[block], strict=True):
                held = row + _STRETCH_COST
                entering = np.minimum(diagonal + row * (weight + self._weights), above + held * weight)
                # Against this running sum, the moves along a take become one running minimum.
                along = np.cumsum(held * self._weights + walls)
                above = np.minimum.accumulate(entering - along) + along
                diagonal[1:] = above[:-1]
                diagonal[self._first] = _FAR

        query_weight = query.weights.sum()
        covered = np.cumsum(self._weights, dtype=float) - self._by_step(
            np.cumsum(self._totals, dtype=float) - self._totals
        )
        means = above / (query_weight + covered)
        steps_left = self._by_step(self._totals) - covered
        return _Alignment(
            whole=means[self._last],
            opening=np.minimum.reduceat(np.where(steps_left >= more_steps, means, _FAR), self._first),
            chance=np.add.reduceat(unordered * self._weights, self._first) / (query_weight * self._totals),
        )


def _step_distances(spectra: np.ndarray, references: np.ndarray) -> np.ndarray:
    """Return criterion (21) for each pair of steps, compressed so that no single step outweighs a word."""
    return np.sqrt(np.log1p(np.maximum(symmetric_itakura_saito(spectra, references), 0)))


def _distance_from_flat(template: Template) -> float:
    spectra = _Chain([template]).spectra(template.noise)
    return float(np.average(_step_distances(spectra, np.ones((1, BANDS)))[:, 0], weights=template.weights))


class Match(NamedTuple):
    """How well an utterance fits the taught texts. Both dictionaries run from the nearest text to the farthest."""

    distances: dict[str, float]  # About 0.35 between takes of one text, and 0.6 between different words.
    log_odds: dict[str, float]  # In nats, against any other sound.
    rival_distance: float  # The mean of the next three texts' distances. Chance stands in for missing ones.
    unfinished_log_odds: float  # That the utterance is the start of a longer take.


class TemplateBank:
    """The takes of some texts, as pairs of a text and a template. There must be at least one."""

    def __init__(self, takes: Sequence[tuple[str, Template]]) -> None:
        self.texts = list(dict.fromkeys(text for text, _ in takes))
        numbers = {text: number for number, text in enumerate(self.texts)}
        self._owners = np.array([numbers[text] for text, _ in takes])
        self._templates = [template for _, template in takes]
        self._is_large = len(takes) > _SHORTLIST
        self._chain = _Chain([template.coarse() for template in self._templates] if self._is_large else self._templates)

    def distances(self, query: Template) -> np.ndarray:
        """Return the (takes,) distances from a query to each take."""
        return self._align(query).whole

    def match(self, query: Template) -> Match:
        """Weigh each taught text as the meaning of an utterance."""
        alignment = self._align(query)
        distances = self._by_text(alignment.whole)
        order = np.argsort(distances)
        # A steady sound fits its take in any order, so a featureless sound is a second measure of chance.
        chance = max(alignment.chance[self._owners == order[0]].mean(), _distance_from_flat(query))
        rivals = np.append(distances[order[1:]], np.full(_RIVALS, chance))
        rival_distance = float(np.sort(rivals)[:_RIVALS].mean())

        # A take that fits better whole than in part gives no reason to wait.
        openings = np.where(alignment.opening < alignment.whole, alignment.opening, _FAR)
        measured = np.append(distances[order], openings.min())
        *log_odds, unfinished = self._log_odds(measured, rival_distance, query).tolist()
        texts = [self.texts[number] for number in order]
        return Match(
            distances=dict(zip(texts, distances[order].tolist(), strict=True)),
            log_odds=dict(zip(texts, log_odds, strict=True)),
            rival_distance=rival_distance,
            unfinished_log_odds=unfinished,
        )

    def _align(self, query: Template) -> _Alignment:
        if not self._is_large:
            return self._chain.align(query)
        rough = self._chain.align(query.coarse(), _MORE_TO_COME_STEPS / _COARSE_STEPS)
        nearest = np.argsort(rough.whole)[: _SHORTLIST // 2]
        shortlist = np.union1d(nearest, np.argsort(rough.opening)[: _SHORTLIST // 8])
        exact = _Chain([self._templates[take] for take in shortlist]).align(query)
        # Rough distances are biased, so they only order the takes that lie behind the shortlist.
        behind = rough.whole - rough.whole[nearest].max()
        alignment = _Alignment(
            whole=np.sort(exact.whole)[: len(nearest)].max() + np.maximum(behind, 0),
            opening=np.full(len(behind), _FAR),
            chance=rough.chance,
        )
        for estimates, values in zip(alignment, exact, strict=True):
            estimates[shortlist] = values
        return alignment

    def _by_text(self, by_take: np.ndarray) -> np.ndarray:
        """Return, for each text, a weighted mean of its nearest takes' distances."""
        order = np.lexsort((by_take, self._owners))
        owners = self._owners[order]
        ranks = np.arange(len(order)) - np.searchsorted(owners, owners)
        counted = ranks < len(_NEAREST_WEIGHTS)
        weights = _NEAREST_WEIGHTS[ranks[counted]]
        totals = np.bincount(owners[counted], weights * by_take[order][counted])
        return totals / np.bincount(owners[counted], weights)

    def _log_odds(self, distances: np.ndarray, rival_distance: float, query: Template) -> np.ndarray:
        return (
            _BIAS
            + _PER_DISTANCE * np.log(np.maximum(distances, _LEAST_DISTANCE))
            + _PER_RIVAL_DISTANCE * np.log(max(rival_distance, _LEAST_DISTANCE))
            + _PER_TEXTS * np.log(min(len(self.texts), _MOST_TEXTS))
            + _PER_STEPS * np.log(np.clip(query.weights.sum(), *_USUAL_STEPS))
        )
