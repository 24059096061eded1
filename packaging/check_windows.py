"""Checks an installed voicecmd on Windows. check_windows.sh gives it a share, and a microphone that hears it."""

import contextlib
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from importlib import resources
from pathlib import Path
from unittest import mock

import numpy as np
import sounddevice

from voicecmd import storage
from voicecmd.actions import desktop
from voicecmd.actions.runner import Runner
from voicecmd.dsp.frames import RATE
from voicecmd.phonetics import espeak
from voicecmd.vocabulary import steps

VOICECMD = str(Path(sys.executable).with_name("voicecmd.exe"))
NOTEPAD = Path(__file__).parents[1] / "tests/notepad.py"
SHARE = r"\\server\share"
PATIENCE_S = 60
TEXT = "😀 Hello, ď Привет 你好\n\tend"  # On a busy machine, Qt lets an emoji overtake earlier letters.
VOCABULARY = """
language = "en-us"
[[command]]
phrase = "write the greeting"
action = { type = "Привет!" }
"""
# Wine 8 lacks the interface through which Qt reads the desktop's settings.
WITHOUT_SETTINGS = "from PyQt6.QtGui import QGuiApplication; QGuiApplication.setDesktopSettingsAware(False)"


def until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(f"FAILED: {what}")
        time.sleep(0.1)


def expect(condition: object, what: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {what}")


def read(path: Path) -> str:
    with contextlib.suppress(OSError):
        return path.read_text(encoding="utf-8")
    return ""


def voicecmd(*words: object) -> str:
    done = subprocess.run([VOICECMD, *map(str, words)], capture_output=True, input=b"", check=False)
    expect(done.returncode == 0, f"voicecmd {words} said {done.stderr!a}")
    return done.stdout.decode()


@contextlib.contextmanager
def running(log: Path, *command: object) -> Iterator[subprocess.Popen]:
    with log.open("wb") as file:
        process = subprocess.Popen(list(map(str, command)), stdin=subprocess.PIPE, stdout=file, stderr=file)
    try:
        yield process
    except BaseException:
        print(ascii(read(log)))
        raise
    finally:
        process.kill()  # A virtual environment's launcher takes the real program with it.
        process.wait()


@contextlib.contextmanager
def notepad(folder: Path) -> Iterator[None]:
    script = f"{WITHOUT_SETTINGS}; import runpy; runpy.run_path({str(NOTEPAD)!r})"
    with running(folder / "notepad.log", sys.executable, "-c", script, folder):
        until((folder / "ready").exists, "the other program starts")
        try:
            yield
        except SystemExit:
            print("The other program holds", ascii(read(folder / "text")), ascii(read(folder / "events")))
            raise


def speak(text: str) -> None:
    speech = 0.4 * espeak.synthesise(text, "en-us", words_per_minute=140)
    samples = np.pad(speech, 2 * RATE)
    hiss = 2e-4 * np.random.default_rng(0).standard_normal(len(samples))
    sounddevice.play((samples + hiss).astype(np.float32), RATE, latency=0.5, blocking=True)


def check_demo(_folder: Path) -> None:
    expect(not sys.prefix.isascii(), "the installation's path has non-ASCII letters")
    expect(any("а" <= letter <= "я" for letter in voicecmd("demo")), "the demo's Russian survives a pipe")


def check_devices(_folder: Path) -> None:
    names = voicecmd("devices").splitlines()
    expect(names and len({name[:31] for name in names}) == len(names), f"each microphone is listed once: {names!a}")


def check_saving(folder: Path) -> None:
    path = folder / "file"
    path.write_text("old")
    reader = path.open()
    threading.Timer(0.2, reader.close).start()
    storage.write(path, b"new")
    expect(path.read_text() == "new", "a file is saved while a reader has it open")


def check_network_share(_folder: Path) -> None:
    takes = resources.files("voicecmd.assets") / "demo/vowels.tsv"
    with tempfile.TemporaryDirectory(dir=SHARE) as home, mock.patch.dict(os.environ, VOICECMD_HOME=home):
        voicecmd("enrol", "--language", "ru", "--from", takes)
        expect("default" in voicecmd("profile", "list"), "a profile opens from a network share")


def check_actions(folder: Path) -> None:
    problems: list[str] = []
    with notepad(folder), contextlib.closing(Runner(problems.append)) as runner:

        def do(*data: object) -> bool:
            return runner.run(steps.from_data(list(data))).result(PATIENCE_S)

        do({"type": TEXT}, {"copy": "ёж"}, {"keys": "primary+v shift+a numpad2"}, {"keys": "primary+s"})
        until(
            lambda: read(folder / "saved").startswith(TEXT + "ёжA"), f"text, keys and the clipboard arrive {problems}"
        )
        expect("key down Num+2" in read(folder / "events"), "a keypad key arrives")

        hand = desktop.connect()
        hand.press("rightctrl")
        do({"type": "ask"}, {"keys": "z"})
        hand.close()
        until(lambda: read(folder / "text").endswith("askz"), "a held modifier changes nothing")

        do({"grid": "5"}, {"move": ["right", 10]}, {"click": "right"}, {"scroll": ["up", 1]})
        until(lambda: "wheel 120" in read(folder / "events"), "the wheel turns")
        clicks = [line.split() for line in read(folder / "events").splitlines() if "down RightButton" in line]
        expect(np.allclose(np.float64(clicks[0][-2:]), (650, 360), atol=1), f"a click lands in its cell: {clicks}")

        editor = runner.desktop.focus()
        do({"launch": "editor"})
        expect(runner.desktop.focus().program == "notepad.exe", f"Notepad opens by name {problems}")
        opened = runner.desktop.focus()
        do({"switch": editor.program})
        expect(runner.desktop.focus() == editor, f"the focus goes back {problems}")
        do({"switch": "editor"}, {"window": "close"})
        until(lambda: opened not in runner.desktop.windows(), "Notepad closes")
        expect(not problems, f"no action fails: {problems}")

        (folder / "echo.bat").write_text("@echo %1\n")
        refused = not do({"run": [str(folder / "echo.bat"), f"B&mkdir,{folder / 'made'}"]})
        expect(refused, "a batch file is given no second command")


def check_listening(folder: Path) -> None:
    vocabulary = folder / "слова.toml"
    vocabulary.write_text(VOCABULARY, encoding="utf-8")
    voicecmd("vocabulary", "approve", "--vocabulary", vocabulary, "--yes")
    log = folder / "listen.log"
    with notepad(folder), running(log, VOICECMD, "listen", "--vocabulary", vocabulary):
        until(lambda: "listening" in read(log), "listening starts")
        until(lambda: "Привет!" in read(folder / "text") or speak("write the greeting"), "speech types its text")


def check_talk_key(_folder: Path) -> None:
    from pynput import keyboard

    changes: list[bool] = []
    with contextlib.closing(desktop.connect()) as connection:
        stop = connection.watch("f9", changes.append)
        connection.press("f9")  # Ours does not count.
        connection.release("f9")
        keyboard.Controller().tap(keyboard.Key.f9)
        until(lambda: changes == [True, False], "the talk key is seen")
        stop()


def check_window(folder: Path) -> None:
    script = f"import onnxruntime; {WITHOUT_SETTINGS}; from voicecmd.cli.main import main; main([])"
    with running(folder / "window.log", sys.executable, "-c", script) as process:
        with contextlib.closing(desktop.connect()) as connection:
            until(connection.windows, "the window opens")
        time.sleep(10)
        expect(process.poll() is None, "the window stays open")
        expect(
            "Traceback" not in read(folder / "window.log") + read(storage.home() / "errors.log"), "it raises nothing"
        )


CHECKS = (
    check_demo,
    check_devices,
    check_saving,
    check_network_share,
    check_actions,
    check_talk_key,
    check_listening,
    check_window,
)

if __name__ == "__main__":
    for check in CHECKS:
        if len(sys.argv) == 1 or check.__name__.removeprefix("check_") in sys.argv:
            with tempfile.TemporaryDirectory(dir=os.curdir, ignore_cleanup_errors=True) as name:
                check(Path(name).resolve())
            print("passed:", check.__name__.removeprefix("check_"), flush=True)
