"""Real recordings, as a microphone would deliver them, and what the benchmarks share."""

import argparse
import functools
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voicecmd import Recognizer, Settings, Vocabulary, evaluation, read_audio
from voicecmd.audio.files import read_list
from voicecmd.profile.store import TAKE, VOWEL, Profile, Recording

QUIET_DB = 45
Clips = list[tuple[str, np.ndarray]]


class Unsaved(Profile):
    """A profile held in memory."""

    def __init__(self, recordings: list[Recording]) -> None:
        self._held = recordings

    def recordings(self, language: str = "") -> list[Recording]:
        return self._held


@dataclass(frozen=True)
class Case:
    folder: Path

    @property
    def name(self) -> str:
        return f"{self.folder.parent.name}/{self.folder.name}"

    @property
    def language(self) -> str:
        return (self.folder / "language.txt").read_text().strip()

    @property
    def words(self) -> list[str]:
        return (self.folder / "vocabulary.txt").read_text(encoding="utf-8").splitlines()

    def clips(self, name: str, snr_db: float = QUIET_DB, limit: int | None = None) -> Clips:
        """Return the texts and sounds of `test`, `teach` or `vowels`; with a limit, a seeded sample of them."""
        path, rng = self.folder / f"{name}.tsv", np.random.default_rng(0)
        rows = read_list(path) if path.exists() else []
        rows = [rows[index] for index in rng.permutation(len(rows))[:limit]] if limit else rows
        noisy = [(text, evaluation.with_noise(_decoded(audio), snr_db, rng)) for audio, text in rows]
        return [(text, 0.3 * samples / np.abs(samples).max()) for text, samples in noisy]

    def recognizer(
        self,
        vowels: Clips | None = None,
        takes: Clips | None = None,
        *,
        each: int = 3,
        without: Collection[str] = (),
        **settings: str,
    ) -> Recognizer:
        """Return a recognizer with the case's own vowels and takes, unless others are given, and without some words."""
        recordings = [
            Recording.of(VOWEL, self.language, *clip) for clip in (self.clips("vowels") if vowels is None else vowels)
        ]
        counts: Counter[str] = Counter()
        for text, samples in self.clips("teach") if takes is None else takes:
            counts[text] += 1
            if counts[text] <= each and text not in without:
                recordings.append(Recording.of(TAKE, self.language, text, samples))
        vocabulary = Vocabulary.of([word for word in self.words if word not in without], self.language)
        return Recognizer(vocabulary, Unsaved(recordings), Settings(**settings))

    def half_taught(self, each: int = 3) -> Iterator[tuple[list[str], Recognizer]]:
        """Yield each half of the words, and a recognizer that has takes of that half alone."""
        teach = self.clips("teach")
        for half in (self.words[::2], self.words[1::2]):
            yield half, self.recognizer(takes=[clip for clip in teach if clip[0] in half], each=each)


_decoded = functools.lru_cache(maxsize=1000)(read_audio)


def find(speech: Path, prefix: str) -> Iterator[Case]:
    return (case for case in map(Case, sorted(speech.glob("cases/*/*"))) if case.name.startswith(prefix))


def parser(description: str | None) -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(description=description)
    made.add_argument("--speech", type=Path, required=True, help="folder with cases/, noise/ and score.py")
    return made


def trials(recognizer: Recognizer, clips: Clips) -> list[evaluation.Trial]:
    return [evaluation.trial(recognizer, samples, text) for text, samples in clips]


def percentages(found: Sequence[evaluation.Trial], *names: str) -> list[float]:
    figures = evaluation.report(found)["figures"]
    return [figures[name]["percent"] for name in names]


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return Markdown."""
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(
        "| " + " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in line) + " |\n"
        for line in lines
    )
