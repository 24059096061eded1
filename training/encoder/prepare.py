"""From recordings to waveforms with phone times, which the streaming model gives."""

import itertools
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from training import corpus, synthetic
from training.encoder import voices
from training.stages import stage
from training.streaming import align
from voicecmd.acoustic import bundle, streaming
from voicecmd.dsp import frames
from voicecmd.phonetics import phones

LONGEST_S = 25
WORST_SHARE = 0.04  # Of each source, dropped as probably mislabelled.
KOKORO_SHARDS = 4
KOKORO_CLIPS = 130  # In each.
_ALIGNED_TOGETHER = 64
# Few native speakers are unheard by the streaming model, so the encoder leaves out these shares besides.
_HELD_OUT_ONE_IN = {"commonvoice": 20, "an4": 5, "librispeech-model-labelled": 4}
_FIRST_NEW_SPEAKER = 2297  # The manifest's speakers from here on are newer than the streaming model.


class Timed(NamedTuple):
    """A clip and the times of its phones."""

    source: str
    speaker: str
    language: str
    text: str
    samples: np.ndarray  # float16
    chain: np.ndarray  # phones, with BLANK around every word
    states: np.ndarray  # (frames,) places in the chain


def is_unheard(clip: Timed) -> bool:
    """Say whether neither model trains on a clip's speaker."""
    if clip.source == "commonvoice":
        return zlib.crc32(clip.speaker.encode()) % 40 == 0
    if clip.source == "speechocean762":
        number = int(clip.speaker[1:])
        return number >= _FIRST_NEW_SPEAKER and number % 2 == 0
    return (clip.source, clip.language) == ("gcompris", "de")


def is_held_out(clip: Timed) -> bool:
    """Say whether the encoder leaves a clip's speaker out, to serve in fitting the decision."""
    one_in = _HELD_OUT_ONE_IN.get(clip.source)
    return is_unheard(clip) or (one_in is not None and zlib.crc32(clip.speaker.encode()) % one_in == 0)


def _chain(clip: corpus.Clip) -> np.ndarray:
    chain = [phones.BLANK]
    for word in phones.words(clip.text, clip.language):
        chain += [phones.INDEX[sound.phone] for sound in word]
        chain.append(phones.BLANK)
    return np.array(chain)


def _frame_scores(clip: corpus.Clip) -> np.ndarray:
    """Return (frames, PHONES) log posteriors against each frame's best."""
    power = frames.Audio.of(clip.samples).power
    steps = np.log(np.pad(streaming.hear(power, clip.language).frame, ((0, 2), (0, 0)), "edge") + 1e-4)
    place = np.maximum(np.arange(len(power)) - 1.5, 0) / bundle.STEP_FRAMES
    below = place.astype(int)
    share = (place % 1)[:, None]
    scores = steps[below] * (1 - share) + steps[below + 1] * share
    return (scores - scores.max(axis=1, keepdims=True)).astype(np.float32)


def _usable(clips: Iterable[corpus.Clip]) -> Iterable[tuple[corpus.Clip, np.ndarray]]:
    for clip in clips:
        chain = _chain(clip)
        if 1 < len(chain) < len(clip.samples) / frames.HOP / 2 < LONGEST_S * 50 and clip.samples.any():
            samples = np.pad(clip.samples, (4 * frames.HOP, 4 * frames.HOP + -len(clip.samples) % frames.HOP))
            yield clip._replace(samples=(0.5 * samples / abs(samples).max()).astype(np.float16)), chain


def timed(clips: Iterable[corpus.Clip]) -> list[Timed]:
    """Align clips with their transcripts, and drop those of each source that fit worst."""
    pairs = sorted(_usable(clips), key=lambda pair: len(pair[0].samples))
    found = []
    misfits = []
    for start in range(0, len(pairs), _ALIGNED_TOGETHER):
        batch = pairs[start : start + _ALIGNED_TOGETHER]
        scores = [_frame_scores(clip) for clip, _ in batch]
        paths = align.viterbi(scores, [chain for _, chain in batch])
        for (clip, chain), score, path in zip(batch, scores, paths, strict=True):
            found.append(Timed(*clip, chain, path.copy()))
            misfits.append(-score[np.arange(len(path)), chain[path]].sum() / (chain[path] != phones.BLANK).sum())
    sources = np.array([clip.source for clip in found])
    limits = {source: np.quantile(np.compress(sources == source, misfits), 1 - WORST_SHARE) for source in set(sources)}
    return [clip for clip, misfit in zip(found, misfits, strict=True) if misfit <= limits[clip.source]]


def public(speech: Path, work: Path) -> list[Timed]:
    """Return the manifest's speech."""
    return stage(work / "timed-public.pickle", lambda: timed(corpus.manifest(speech)))


def packaged(work: Path) -> list[Timed]:
    """Return the speech in Debian's packages."""
    sources = corpus.festvox(), corpus.asterisk(), corpus.tuxpaint(), corpus.fillets()
    return stage(work / "timed-packaged.pickle", lambda: timed(itertools.chain(*sources)))


def plain_voices(speech: Path, work: Path) -> list[Timed]:
    """Return the words of Piper, Flite and eSpeak NG."""
    return stage(work / "timed-synthetic.pickle", lambda: timed(synthetic.clips(speech, share=0.4)))


def kokoro_voices(folder: Path, work: Path) -> list[Timed]:
    """Return the words of Kokoro, which is slow, and so is saved in shards."""
    return [
        clip
        for shard in range(KOKORO_SHARDS)
        for clip in stage(
            work / f"timed-kokoro-{shard}.pickle", lambda shard=shard: timed(voices.clips(folder, KOKORO_CLIPS, shard))
        )
    ]
