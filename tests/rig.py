"""Real programs for tests to work with: an X server, a sound server, a text editor, and voicecmd itself."""

import json
import os
import queue
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from voicecmd.dsp.frames import RATE

PATIENCE_S = 30
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def require(*programs):
    """Skip a test whose programs are missing; in CI, fail it."""
    if missing := [program for program in programs if not shutil.which(program)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {', '.join(missing)}")


def until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def start_x_server(size="1280x720"):
    """Set DISPLAY to a new server, which lasts as long as what is returned is kept."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"
    # Qt aborts if its server goes first, so a watcher ends the server once this process has gone.
    watcher = subprocess.Popen(["sh", "-c", f"read _; kill {server.pid}"], stdin=subprocess.PIPE, **QUIET)
    return server, watcher


class VirtualMicrophone:
    """PulseAudio with a null sink, whose monitor is the default input. What the app plays goes elsewhere."""

    def __init__(self):
        self.start()

    def start(self):
        modules = ["module-native-protocol-unix auth-anonymous=1", "module-null-sink sink_name=speakers"]
        modules.append("module-null-sink sink_name=vmic norewinds=1")
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", *(f"--load={m}" for m in modules)]
        self._server = subprocess.Popen(command, env=os.environ | {"HOME": os.environ["XDG_RUNTIME_DIR"]}, **QUIET)
        until(
            lambda: not subprocess.run(["pactl", "set-default-source", "vmic.monitor"], check=False, **QUIET).returncode
        )

    def kill(self):
        self._server.kill()
        self._server.wait()

    def play(self, samples, sink="vmic"):
        """Start playing, and return the player's process."""
        command = ["paplay", "-d", sink, "--raw", "--format=float32le", f"--rate={RATE}", "--channels=1"]
        path = Path(os.environ["XDG_RUNTIME_DIR"], f"{time.monotonic_ns()}.raw")
        path.write_bytes(samples.astype("<f4").tobytes())
        return subprocess.Popen([*command, path], **QUIET)


class Program:
    """A process whose lines of output can be waited for."""

    def __init__(self, *command, **options):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            list(map(str, command)), stdout=pipe, stderr=subprocess.STDOUT, text=True, **options
        )
        self.lines, self._queue = [], queue.Queue()
        threading.Thread(target=lambda: [self._queue.put(line) for line in self.process.stdout], daemon=True).start()

    def expect(self, text):
        """Return the next line that holds a text."""
        try:
            while True:
                self.lines.append(self._queue.get(timeout=PATIENCE_S))
                if text in self.lines[-1]:
                    return self.lines[-1]
        except queue.Empty:
            raise AssertionError(f"no line held {text!r}: {self.lines}") from None

    def utterance(self):
        return json.loads(self.expect('{"file"'))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()


def voicecmd(*words, **options):
    return Program(sys.executable, "-m", "voicecmd", *words, **options)


class Notepad(Program):
    """Another program, which keeps a record of what it receives."""

    def __init__(self, folder, **options):
        self.folder = folder
        super().__init__(sys.executable, Path(__file__).with_name("notepad.py"), folder, **options)
        self.expect("ready")

    def text(self):
        return read(self.folder / "text")

    def events(self):
        return read(self.folder / "events").splitlines()


def read(path):
    return path.read_text(encoding="utf-8") if path.exists() else ""
