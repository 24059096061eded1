"""From recordings to aligned spectra. Each stage is saved, and skipped when its file exists."""

import itertools
import pickle
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from training import corpus, synthetic
from training.stages import stage
from training.streaming import align, teacher
from voicecmd.dsp import frames
from voicecmd.phonetics import phones

LONGEST_S = 25
WORST_SHARE = 0.05  # Of each source, dropped as probably mislabelled.


class Aligned(NamedTuple):
    source: str
    speaker: str
    language: str
    spectra_db: np.ndarray  # (frames, bins) uint8: half decibels, with 255 at the clip's peak
    features: np.ndarray  # (frames / 2, teacher.SIZE)
    chain: np.ndarray  # phones, with BLANK around every word
    states: np.ndarray  # (frames,) places in the chain


def _usable(clips: Iterable[corpus.Clip]) -> list[tuple[corpus.Clip, np.ndarray]]:
    kept = []
    for clip in clips:
        words = phones.words(clip.text, clip.language)
        chain = [phones.BLANK] + [i for word in words for i in [*(phones.INDEX[s.phone] for s in word), phones.BLANK]]
        samples = np.pad(clip.samples, (2 * teacher.STRIDE, 2 * teacher.STRIDE + -len(clip.samples) % teacher.STRIDE))
        if words and len(chain) < len(samples) / teacher.STRIDE < LONGEST_S * 50 and samples.any():
            kept.append(
                (clip._replace(samples=(0.5 * samples / abs(samples).max()).astype(np.float16)), np.array(chain))
            )
    return kept


def _real(speech: Path, work: Path) -> None:
    sources = corpus.manifest(speech), corpus.festvox(), corpus.asterisk(), corpus.tuxpaint(), corpus.fillets()
    stage(work / "real.pickle", lambda: _usable(itertools.chain(*sources)))


def _synthetic(speech: Path, work: Path) -> None:
    stage(work / "synthetic.pickle", lambda: _usable(synthetic.clips(speech)))


def _aligned(speech: Path, work: Path) -> list[Aligned]:
    with ProcessPoolExecutor(2) as pool:
        for job in [pool.submit(build, speech, work) for build in (_real, _synthetic)]:
            job.result()
    pairs = [pair for name in ("real", "synthetic") for pair in pickle.loads((work / f"{name}.pickle").read_bytes())]
    clips, chains = [clip for clip, _ in pairs], [chain for _, chain in pairs]

    def teach() -> list[np.ndarray]:
        return teacher.compress(list(teacher.encode([c.samples for c in clips])), [c.speaker for c in clips])

    features = stage(work / "teacher.pickle", teach)
    spectra, mels_db = [], []
    for clip in clips:
        power = frames.power_spectra(np.pad(clip.samples.astype(np.float32), (frames.WINDOW - frames.HOP) // 2)) + 1e-12
        spectra.append(np.clip(255.5 + 20 * np.log10(power / power.max()), 0, 255).astype(np.uint8))
        mels_db.append(frames.decibels(power @ frames.mel_filters()).reshape(len(power) // 2, -1))
    paths, misfit = align.align(features, mels_db, chains)
    sources = np.array([clip.source for clip in clips])
    limit = {source: np.quantile(misfit[sources == source], 1 - WORST_SHARE) for source in set(sources)}
    return [
        Aligned(*clip[:3], spectra[index], features[index], chains[index], np.repeat(paths[index], 2))
        for index, clip in enumerate(clips)
        if misfit[index] <= limit[clip.source]
    ]


def prepare(speech: Path, work: Path) -> tuple[list[Aligned], list[np.ndarray]]:
    """Return the aligned speech, and the mel power of each noise."""
    noises = stage(work / "noises.pickle", lambda: [frames.mel_power(noise) for noise in corpus.noises(speech)])
    return stage(work / "aligned.pickle", lambda: _aligned(speech, work)), noises
