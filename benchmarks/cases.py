"""Real recordings, as a microphone would deliver them, and what the benchmarks share."""

import argparse
import functools
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from voicecmd import Recognizer, Vocabulary, evaluation, load_vocabulary, read_audio
from voicecmd.audio.files import read_list
from voicecmd.profile.store import TAKE, VOWEL, Recording, Selection

QUIET_DB = 45
_PEAK = 0.3
_TAKES_EACH = 3

Item = TypeVar("Item")
Row = Sequence[object]
Part = Callable[[argparse.Namespace], Iterable[Row]]


class Clip(NamedTuple):
    """Mono samples at 16 kHz, and what they say. The text is empty for speech that is no command."""

    text: str
    samples: np.ndarray


def sample(items: Sequence[Item], size: int | None) -> list[Item]:
    """Return a seeded sample or, with no size, every item in its order."""
    if size is None:
        return list(items)
    order = np.random.default_rng(0).permutation(len(items))
    return [items[index] for index in order[:size]]


def in_a_room(clips: Iterable[Clip], snr_db: float = QUIET_DB) -> list[Clip]:
    """Return clips with a pause on either side and seeded white noise throughout, all equally loud."""
    rng = np.random.default_rng(0)
    heard = []
    for text, samples in clips:
        noisy = evaluation.with_noise(samples, snr_db, rng)
        heard.append(Clip(text, _PEAK * noisy / np.abs(noisy).max()))
    return heard


_decoded = functools.lru_cache(maxsize=1000)(read_audio)


@dataclass(frozen=True)
class Case:
    """A folder with a vocabulary, and lists of recordings: `test`, and perhaps `teach` and `vowels`."""

    folder: Path

    @property
    def name(self) -> str:
        """Such as `desk/gsc`."""
        return f"{self.folder.parent.name}/{self.folder.name}"

    @property
    def language(self) -> str:
        """Its eSpeak NG code."""
        return (self.folder / "language.txt").read_text().strip()

    @property
    def has_slots(self) -> bool:
        """Whether its vocabulary is a grammar, and its texts are the values of slots."""
        return (self.folder / "vocabulary.toml").exists()

    @property
    def words(self) -> list[str]:
        """The commands of a case without slots."""
        return (self.folder / "vocabulary.txt").read_text(encoding="utf-8").splitlines()

    def vocabulary(self, without: frozenset[str] = frozenset()) -> Vocabulary:
        """Return its commands. Some can be left out of a case without slots."""
        if self.has_slots:
            return load_vocabulary(self.folder / "vocabulary.toml")
        return Vocabulary.of([word for word in self.words if word not in without], self.language)

    def rows(self, name: str = "test") -> list[tuple[Path, str]]:
        """Return each recording of a list, with its text."""
        path = self.folder / f"{name}.tsv"
        return read_list(path) if path.exists() else []

    def recorded(self, name: str = "test", size: int | None = None) -> list[Clip]:
        """Return a list's clips as they are stored, or a sample of them."""
        return [Clip(text, _decoded(path)) for path, text in sample(self.rows(name), size)]

    def clips(self, name: str = "test", size: int | None = None, snr_db: float = QUIET_DB) -> list[Clip]:
        """Return a list's clips in a room, or a sample of them."""
        return in_a_room(self.recorded(name, size), snr_db)

    def vowels(self) -> list[Recording]:
        """Return the speaker's enrolled vowels."""
        return [Recording.of(VOWEL, self.language, *clip) for clip in self.clips("vowels")]

    def takes(self, without: frozenset[str] = frozenset()) -> list[Recording]:
        """Return the first three takes of each taught text, but for some texts."""
        by_text: dict[str, list[Recording]] = {}
        for text, samples in self.clips("teach"):
            if text not in without:
                by_text.setdefault(text, []).append(Recording.of(TAKE, self.language, text, samples))
        return [take for takes in by_text.values() for take in takes[:_TAKES_EACH]]

    def recognizer(self, without: frozenset[str] = frozenset()) -> Recognizer:
        """Return a recognizer with the case's own vowels and takes, and without some commands."""
        return Recognizer(self.vocabulary(without), Selection(self.vowels() + self.takes(without)))


def find(speech: Path, *prefixes: str) -> list[Case]:
    """Return the cases whose names start with any of these."""
    every = map(Case, sorted(speech.glob("cases/*/*")))
    found = [case for case in every if case.name.startswith(prefixes)]
    if not found:
        sys.exit(f"{speech / 'cases'} has no case that starts with {' or '.join(prefixes)}.")
    return found


def one(speech: Path, prefix: str) -> Case:
    """Return the first case whose name starts with this."""
    return find(speech, prefix)[0]


def trials(recognizer: Recognizer, clips: Iterable[Clip]) -> list[evaluation.Trial]:
    """Recognise each clip."""
    return [evaluation.trial(recognizer, samples, text) for text, samples in clips]


def percentages(found: Sequence[evaluation.Trial], *names: str) -> list[float]:
    """Return some of the figures that `evaluation.report` gives."""
    figures = evaluation.report(found)["figures"]
    return [figures[name]["percent"] for name in names]


def _line(row: Row) -> str:
    cells = [f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row]
    return f"| {' | '.join(cells)} |\n"


def table(headings: Sequence[str], rows: Iterable[Row]) -> str:
    """Return Markdown."""
    return "".join(map(_line, [headings, ["---"] * len(headings), *rows]))


def parser(description: str | None, *, speech: bool = True) -> argparse.ArgumentParser:
    """Return a command line that asks, unless told otherwise, for the folder of recordings."""
    made = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    if speech:
        made.add_argument("--speech", type=Path, required=True, help="folder with cases/ and noise/")
    return made


def parse(made: argparse.ArgumentParser, parts: Sequence[Callable] = ()) -> argparse.Namespace:
    """Read the command line, with `--scale` and, where there are parts, `--only`."""
    made.add_argument("--scale", type=float, default=1.0, help="multiplies the size of every sample")
    if parts:
        names = [part.__name__ for part in parts]
        made.add_argument("--only", nargs="+", choices=names, default=names, help="the parts to run")
    return made.parse_args()


def scaled(options: argparse.Namespace, size: int) -> int:
    """Return the size of a sample under `--scale`."""
    return max(1, round(size * options.scale))


def _cpu_s() -> float:
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system


def chosen(options: argparse.Namespace, parts: Sequence[Callable]) -> Iterator[Callable]:
    """Yield the parts that `--only` names, and report the CPU time that each then takes."""
    for part in parts:
        if part.__name__ in options.only:
            began_s = _cpu_s()
            yield part
            print(f"{part.__name__}: {_cpu_s() - began_s:.0f} s of CPU", file=sys.stderr)


def run(made: argparse.ArgumentParser, parts: Sequence[Part], headings: Sequence[str]) -> None:
    """Print one table of the chosen parts' rows, each as soon as it is known."""
    options = parse(made, parts)
    print(table(headings, []), end="")
    for part in chosen(options, parts):
        for row in part(options):
            print(_line(row), end="", flush=True)
