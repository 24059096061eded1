"""CPU, delay and memory on one core, beside PocketSphinx in the same run. Needs the `benchmarks` and `test` extras."""

import argparse
import contextlib
import dataclasses
import itertools
import os
import random
import signal
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from unittest import mock

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
import psutil
from Xlib import Xutil
from Xlib.display import Display

from benchmarks import cases, live
from benchmarks.cases import Case, Clip, Row
from benchmarks.sphinx import BLOCK, Sphinx
from tests import rig
from voicecmd import Command, Profile, Recognizer, Settings, Vocabulary, load_vocabulary
from voicecmd.dsp.frames import RATE
from voicecmd.profile.store import TAKE, Recording, Selection
from voicecmd.vocabulary import files

_LANGUAGE = "en-us"
_USUAL_SIZE = 1900
_LARGE_SIZE = 20_000


def _names(case: Case, size: int) -> list[str]:
    """Return the case's words, then drug names, then pairs of both."""
    words = case.words
    drugs = [command.phrase for command in load_vocabulary("drugs-en").commands]
    rng = random.Random(0)
    pairs = (f"{rng.choice(words)} {rng.choice(drugs)}" for _ in range(2 * size))
    return list(dict.fromkeys(itertools.chain(words, drugs, pairs)))[:size]


def _takes(clips: Sequence[Clip], each: int) -> list[Recording]:
    """Return several takes of each clip, which differ in loudness."""
    gains = np.linspace(0.8, 1.2, each)
    return [Recording.of(TAKE, _LANGUAGE, text, gain * samples) for text, samples in clips for gain in gains]


def _cpu_s(work: Callable[..., object], *arguments: object) -> float:
    began_s = time.process_time()
    work(*arguments)
    return time.process_time() - began_s


def _blocks(samples: np.ndarray) -> Iterator[np.ndarray]:
    return (samples[start : start + BLOCK] for start in range(0, len(samples), BLOCK))


def _stream(recognizer: Recognizer, samples: np.ndarray) -> None:
    for block in _blocks(samples):
        recognizer.feed(block)


def _seconds(clips: Sequence[Clip]) -> float:
    return sum(len(clip.samples) for clip in clips) / RATE


def _beside_sphinx(recognizer: Recognizer, peers: dict[str, Sphinx], clips: Sequence[Clip]) -> str:
    """Stream each clip through every recognizer in turn, so that all meet the same load."""
    ours_s = 0.0
    theirs_s = dict.fromkeys(peers, 0.0)
    for _, samples in clips:
        ours_s += _cpu_s(_stream, recognizer, samples)
        for name, peer in peers.items():
            theirs_s[name] += _cpu_s(peer.recognize, samples)
    ratios = [f"{ours_s / seconds:.2f} of PocketSphinx's {name}" for name, seconds in theirs_s.items()]
    return ", ".join([f"{ours_s / _seconds(clips):.2%} of a core", *ratios])


def streaming(options: argparse.Namespace) -> Iterator[Row]:
    """Lists of commands, with the second pass."""
    for prefix, size in (("desk/gsc", 10), ("desk/dsp", 48), ("words/en", _USUAL_SIZE), ("words/en", _LARGE_SIZE)):
        case = cases.one(options.speech, prefix)
        commands = _names(case, size)
        peers = {"word list": Sphinx.of_word_list(commands)}
        if size < _LARGE_SIZE:
            peers["grammar"] = Sphinx.of_choices(commands)
        vocabulary = Vocabulary.of(commands, _LANGUAGE)
        clips = case.clips(size=cases.scaled(options, 80))
        yield f"CPU with {size:,} commands", _beside_sphinx(Recognizer(vocabulary), peers, clips)
        if size >= _USUAL_SIZE:
            longer = dataclasses.replace(vocabulary, commands=(*vocabulary.commands, Command("one more")))
            yield f"adding a command to {size:,}", f"{1000 * _cpu_s(Recognizer, longer):.0f} ms"


def grammars(options: argparse.Namespace) -> Iterator[Row]:
    """The orders' grammar, and the desk set."""
    orders = cases.one(options.speech, "phrases/orders")
    peers = {"JSGF grammar": Sphinx.of_slots(orders.vocabulary())}
    clips = orders.clips(size=cases.scaled(options, 60))
    yield "CPU with the orders' grammar", _beside_sphinx(orders.recognizer(), peers, clips)
    clips = cases.one(options.speech, "desk/dsp").clips(size=cases.scaled(options, 60))
    yield "CPU with `desk-en`", _beside_sphinx(live.Listening("desk-en").recognizer, {}, clips)


def taught(options: argparse.Namespace) -> Iterator[Row]:
    """Many taught commands."""
    clips = cases.one(options.speech, "words/en").clips(size=cases.scaled(options, 200))
    vocabulary = Vocabulary.of([clip.text for clip in clips], _LANGUAGE)
    recognizer = Recognizer(vocabulary, Selection(_takes(clips, each=3)))
    yield f"CPU with {len(clips)} commands of three takes each", _beside_sphinx(recognizer, {}, clips[:80])


def _percentiles(times_s: Sequence[float]) -> str:
    median_ms, worst_ms = 1000 * np.percentile(times_s, [50, 99])
    return f"median {median_ms:.0f} ms, 99th percentile {worst_ms:.0f} ms, of {len(times_s)}"


def _spoken(samples: np.ndarray) -> np.ndarray:
    """Return a clip with only a moment of the room on either side, as a held key would give it."""
    return samples[RATE // 3 : -RATE * 3 // 4]


def endpoint(options: argparse.Namespace) -> Iterator[Row]:
    """The CPU time before an answer. The second pass may run a little before the endpoint, in the slowest block."""
    words = cases.one(options.speech, "words/en")
    orders = cases.one(options.speech, "phrases/orders")
    situations = {
        f"{_USUAL_SIZE:,} commands": (words, Vocabulary.of(_names(words, _USUAL_SIZE), _LANGUAGE)),
        "long phrases (the orders)": (orders, orders.vocabulary()),
    }
    for situation, (case, vocabulary) in situations.items():
        clips = case.clips(size=cases.scaled(options, 100))
        recognizer = Recognizer(vocabulary)
        slowest_s = [max(_cpu_s(recognizer.feed, block) for block in _blocks(clip.samples)) for clip in clips]
        yield f"computing after the endpoint, {situation}", _percentiles(slowest_s)

        recognizer.reset()
        recognizer.by_key = True
        releases_s = []
        for _, samples in clips:
            recognizer.press()
            _stream(recognizer, _spoken(samples))
            releases_s.append(_cpu_s(recognizer.finish))
        yield f"computing after the talk key's release, {situation}", _percentiles(releases_s)


def memory_over_time(options: argparse.Namespace) -> Iterator[Row]:
    """Whether memory grows once every clip has been heard."""
    case = cases.one(options.speech, "words/en")
    recognizer = Recognizer(Vocabulary.of(_names(case, _USUAL_SIZE), _LANGUAGE))
    clips = case.clips(size=cases.scaled(options, 200))
    sizes_mb = []
    for _ in range(7):
        for _, samples in clips:
            _stream(recognizer, samples)
        sizes_mb.append(psutil.Process().memory_info().rss / 1e6)
    minutes = (len(sizes_mb) - 1) * _seconds(clips) / 60
    yield f"growth of memory over {minutes:.0f} minutes of commands", f"{sizes_mb[-1] - sizes_mb[0]:+.1f} MB"


@contextlib.contextmanager
def _own_machine() -> Iterator[tuple[Path, rig.VirtualMicrophone]]:
    """Give programs an empty home folder, an X server and a virtual microphone."""
    with tempfile.TemporaryDirectory() as folder:
        places = {"XDG_RUNTIME_DIR": folder, "PULSE_SERVER": f"unix:{folder}/pulse/native", "VOICECMD_HOME": folder}
        with mock.patch.dict(os.environ, places):
            _screen = rig.start_x_server()
            microphone = rig.VirtualMicrophone()
            try:
                yield Path(folder), microphone
            finally:
                microphone.kill()


def _saved(case: Case, size: int, folder: Path) -> Path:
    path = folder / f"{size}.toml"
    files.save(Vocabulary.of(_names(case, size), _LANGUAGE), path)
    return path


def _used_s(program: rig.Program) -> float:
    times = psutil.Process(program.process.pid).cpu_times()
    return times.user + times.system


def _share_while_playing(program: rig.Program, microphone: rig.VirtualMicrophone, samples: np.ndarray) -> float:
    before_s = _used_s(program)
    microphone.play(samples)
    time.sleep(len(samples) / RATE)
    return (_used_s(program) - before_s) / (len(samples) / RATE)


def _hiss(length: int) -> np.ndarray:
    return 3e-4 * np.random.default_rng(0).standard_normal(length)


def _talk(options: argparse.Namespace) -> np.ndarray:
    clips = cases.one(options.speech, "words/en").clips(size=cases.scaled(options, 8))
    return np.concatenate([clip.samples for clip in clips])


def _launch_time(program: rig.Program, began_s: float) -> str:
    return f"{time.perf_counter() - began_s:.2f} s, with {_used_s(program):.2f} s of CPU"


def listen(options: argparse.Namespace) -> Iterator[Row]:
    """The whole process of `voicecmd listen`."""
    case = cases.one(options.speech, "words/en")
    talk = _talk(options)
    with _own_machine() as (folder, microphone):
        for size in (_LARGE_SIZE, _USUAL_SIZE):
            path = _saved(case, size, folder)
            began_s = time.perf_counter()
            with rig.voicecmd("listen", "--vocabulary", path) as program:
                program.expect("listening")
                yield f"launch of `listen`, {size:,} commands", _launch_time(program, began_s)
                microphone.play(talk).wait()
                memory_mb = psutil.Process(program.process.pid).memory_info().rss / 1e6
                yield f"memory of `listen`, {size:,} commands", f"{memory_mb:.0f} MB"
                if size == _USUAL_SIZE:
                    share = _share_while_playing(program, microphone, _hiss(len(talk)))
                    yield "CPU of `listen` in a quiet room", f"{share:.2%} of a core"


def hold_to_talk(options: argparse.Namespace) -> Iterator[Row]:
    """From the release of the key to the printed answer, by the clock."""
    case = cases.one(options.speech, "words/en")
    delays_s = []
    with _own_machine() as (folder, microphone):
        path = _saved(case, _USUAL_SIZE, folder)
        with rig.voicecmd("listen", "--json", "--mode", "hold", "--vocabulary", path) as program:
            program.expect("waiting")
            for _, samples in case.clips(size=cases.scaled(options, 20)):
                program.process.send_signal(signal.SIGUSR1)
                microphone.play(_spoken(samples)).wait()
                began_s = time.perf_counter()
                program.process.send_signal(signal.SIGUSR2)
                program.utterance()
                delays_s.append(time.perf_counter() - began_s)
    yield "hold to talk, release to answer", _percentiles(delays_s)


def many_takes(options: argparse.Namespace) -> Iterator[Row]:
    """A large profile, which is analysed once and then read from its cache."""
    case = cases.one(options.speech, "words/en")
    takes = _takes(case.clips(size=cases.scaled(options, 200)), each=10)
    with _own_machine() as (folder, _microphone):
        path = _saved(case, _USUAL_SIZE, folder)
        Profile().change(takes)
        analysing_s = _cpu_s(Recognizer, load_vocabulary(path), Profile())
        yield f"analysing {len(takes):,} new takes, once", f"{analysing_s:.1f} s of CPU"
        began_s = time.perf_counter()
        with rig.voicecmd("listen", "--vocabulary", path) as program:
            program.expect("listening")
            yield f"launch of `listen`, {len(takes):,} takes", _launch_time(program, began_s)


def _listening_window(display: Display) -> object:
    windows = display.screen().root.query_tree().children
    return next((each for each in windows if each.get_wm_name() == "voicecmd: Listening"), None)


def window(options: argparse.Namespace) -> Iterator[Row]:
    """The whole process of the window."""
    talk = _talk(options)
    with _own_machine() as (folder, microphone):
        Settings(vocabulary=str(_saved(cases.one(options.speech, "words/en"), _USUAL_SIZE, folder))).save()
        display = Display()
        began_s = time.perf_counter()
        with rig.voicecmd() as program:
            shown = rig.until(lambda: _listening_window(display))
            yield f"launch of the window, {_USUAL_SIZE:,} commands", _launch_time(program, began_s)
            for state in ("visible", "hidden"):
                quiet = _share_while_playing(program, microphone, _hiss(len(talk)))
                busy = _share_while_playing(program, microphone, talk)
                yield f"CPU of the window, {state}", f"{quiet:.1%} of a core when quiet, {busy:.1%} with commands"
                shown.set_wm_state(state=Xutil.IconicState, icon=0)  # As a window manager minimises it.
                shown.unmap()
                display.flush()


if __name__ == "__main__":
    in_process = [streaming, grammars, taught, endpoint, memory_over_time]
    cases.run(cases.parser(__doc__), [*in_process, listen, hold_to_talk, many_takes, window], ["measure", "result"])
