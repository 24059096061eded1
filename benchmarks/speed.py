"""CPU, delay and memory on one core, beside PocketSphinx in the same run. Needs the `benchmarks` and `test` extras."""

import dataclasses
import itertools
import os
import random
import signal
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
import psutil
from Xlib import Xutil
from Xlib.display import Display

from benchmarks import cases
from benchmarks.peers import BLOCK, Sphinx
from tests import rig
from voicecmd import Command, Recognizer, Settings, Vocabulary, load_vocabulary
from voicecmd.dsp.frames import RATE
from voicecmd.profile.store import TAKE, Recording
from voicecmd.recognition import fused
from voicecmd.vocabulary import files

Row = tuple[str, str]


def names(case: cases.Case, size: int) -> list[str]:
    """Return the case's words, then drug names, then pairs of both."""
    drugs, rng = [command.phrase for command in load_vocabulary("drugs-en").commands], random.Random(0)
    pairs = (f"{rng.choice(case.words)} {rng.choice(drugs)}" for _ in range(2 * size))
    return list(dict.fromkeys(itertools.chain(case.words, drugs, pairs)))[:size]


def streamed(recognizer: Recognizer, endings_s: list[float]) -> Callable[[np.ndarray], None]:
    def feed(samples: np.ndarray) -> None:
        for start in range(0, len(samples), BLOCK):
            began = time.perf_counter()
            if recognizer.feed(samples[start : start + BLOCK]):
                endings_s.append(time.perf_counter() - began)

    return feed


def share_of_core(work: Callable[[np.ndarray], object], clips: cases.Clips) -> float:
    began = time.process_time()
    for _, samples in clips:
        work(samples)
    return (time.process_time() - began) / sum(len(samples) / RATE for _, samples in clips)


def streaming(speech: Path) -> Iterator[Row]:
    (gsc,), (dsp,), (words,) = (cases.find(speech, name) for name in ("desk/gsc", "desk/dsp", "words/en"))
    for case, size in ((gsc, 10), (dsp, 48), (words, 1900), (words, 20_000)):
        commands, clips, endings_s = names(case, size), case.clips("test", limit=120), list[float]()
        recognizer = Recognizer(vocabulary := Vocabulary.of(commands, "en-us"))
        ours = share_of_core(streamed(recognizer, endings_s), clips)
        ratios = [
            f"{ours / share_of_core(Sphinx(commands, unigram=kind == 'word list').recognize, clips):.2f} of its {kind}"
            for kind in ("grammar", "word list")[size > 5000 :]
        ]
        yield f"CPU with {size:,} commands, beside PocketSphinx", f"{ours:.2%} of a core: {', '.join(ratios)}"
        if size >= 1900:
            yield (
                f"computing after the endpoint, 99th percentile, {size:,} commands",
                f"{1000 * np.percentile(endings_s, 99):.1f} ms",
            )
            began = time.perf_counter()
            recognizer.adopt(
                Recognizer(dataclasses.replace(vocabulary, commands=(*vocabulary.commands, Command("one more"))))
            )
            yield f"adding a command to {size:,}", f"{1000 * (time.perf_counter() - began):.0f} ms"
    usual, shortlist = cases.trials(recognizer, clips), fused.SHORTLIST
    fused.SHORTLIST = size
    changed = sum(a.ranked[:1] != b.ranked[:1] for a, b in zip(usual, cases.trials(recognizer, clips), strict=True))
    fused.SHORTLIST = shortlist
    yield f"answers that change when all {size:,} get the second pass", f"{changed} of {len(clips)}"

    spoken = words.clips("test")
    takes = [Recording.of(TAKE, "en-us", text, samples * gain) for text, samples in spoken for gain in (0.8, 1, 1.2)]
    taught = Recognizer(Vocabulary.of([text for text, _ in spoken], "en-us"), cases.Unsaved(takes))
    yield "CPU with 200 commands of three takes each", f"{share_of_core(streamed(taught, []), clips):.2%} of a core"


def memory_over_time(speech: Path) -> Iterator[Row]:
    (case,) = cases.find(speech, "words/en")
    feed, clips = streamed(Recognizer(Vocabulary.of(names(case, 1900), "en-us")), []), case.clips("test")
    sizes, heard = [], 0
    for _, samples in itertools.cycle(clips):
        feed(samples)
        if (heard := heard + len(samples)) > (len(sizes) + 1) * 3600 * RATE:
            sizes.append(psutil.Process().memory_info().rss)
        if len(sizes) == 8:
            break
    yield "growth of memory from the first hour of commands to the eighth", f"{(sizes[-1] - sizes[0]) / 1e6:+.1f} MB"


def watched(program: rig.Program, seconds: float) -> float:
    process = psutil.Process(program.process.pid)
    before = sum(process.cpu_times()[:2])
    time.sleep(seconds)
    return (sum(process.cpu_times()[:2]) - before) / seconds


def whole_process(speech: Path) -> Iterator[Row]:
    (case,) = cases.find(speech, "words/en")
    clips, hiss = case.clips("test", limit=40), 3e-4 * np.random.default_rng(0).standard_normal(21 * RATE)
    talk = np.concatenate([samples for _, samples in clips[:8]])
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_RUNTIME_DIR=folder, PULSE_SERVER=f"unix:{folder}/pulse/native", VOICECMD_HOME=folder)
        _screen, microphone = rig.start_x_server(), rig.VirtualMicrophone()
        for size in (20_000, 1900):
            files.save(Vocabulary.of(names(case, size), "en-us"), path := Path(folder, "words.toml"))
            began = time.perf_counter()
            with rig.voicecmd("listen", "--vocabulary", path) as program:
                program.expect("listening")
                yield f"launch to listening, {size:,} commands", f"{time.perf_counter() - began:.2f} s"
                microphone.play(talk).wait()
                yield (
                    f"memory of `listen`, {size:,} commands",
                    f"{psutil.Process(program.process.pid).memory_info().rss / 1e6:.0f} MB",
                )
                if size == 1900:
                    microphone.play(hiss)
                    yield "CPU of `listen` in a quiet room", f"{watched(program, 20):.2%} of a core"

        with rig.voicecmd("listen", "--json", "--mode", "hold", "--vocabulary", path) as program:
            program.expect("waiting")
            delays_s = []
            for _, samples in clips[:20]:
                program.process.send_signal(signal.SIGUSR1)
                microphone.play(samples[RATE // 3 : -RATE * 3 // 4]).wait()
                began = time.perf_counter()
                program.process.send_signal(signal.SIGUSR2)
                program.utterance()
                delays_s.append(time.perf_counter() - began)
            yield "hold to talk, release to answer, 95th percentile", f"{1000 * np.percentile(delays_s, 95):.0f} ms"

        Settings(vocabulary=str(path)).save()
        began = time.perf_counter()
        with rig.voicecmd() as program:
            window = rig.until(listening_window)
            yield "launch to a listening window, 1,900 commands", f"{time.perf_counter() - began:.2f} s"
            for name in ("visible", "hidden"):
                shares = []
                for sound in (hiss[: len(talk)], talk):
                    microphone.play(sound)
                    shares.append(watched(program, len(sound) / RATE))
                yield (
                    f"CPU of the window, {name}",
                    "{:.1%} of a core when quiet, {:.1%} with a command every 2 s".format(*shares),
                )
                window.set_wm_state(state=Xutil.IconicState, icon=0)  # As a window manager minimises it.
                window.unmap()
                window.display.flush()
        microphone.kill()


def listening_window() -> object:
    titles = {window: window.get_wm_name() for window in Display().screen().root.query_tree().children}
    return next((window for window, title in titles.items() if title == "voicecmd: Listening"), None)


if __name__ == "__main__":
    PARTS = {part.__name__: part for part in (streaming, whole_process, memory_over_time)}
    parser = cases.parser(__doc__)
    parser.add_argument("--only", choices=PARTS)
    options = parser.parse_args()
    print(
        cases.table(
            ["measure", "result"],
            [row for name, part in PARTS.items() if options.only in (None, name) for row in part(options.speech)],
        )
    )
