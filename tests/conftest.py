"""Every test gets a home of its own. Those that ask for them get a real X server and a real virtual microphone."""

import gc
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests import rig

settings.register_profile(
    "quick", derandomize=True, max_examples=40, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")
_servers = []


def pytest_configure(config):
    """Keep tests off the user's own screen and sound server, before Qt or PortAudio can load."""
    runtime = tempfile.mkdtemp(prefix="voicecmd-")
    config.add_cleanup(lambda: shutil.rmtree(runtime, ignore_errors=True))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SWAYSOCK", "DBUS_SESSION_BUS_ADDRESS", "LANGUAGE", "PULSE_SOURCE"):
        os.environ.pop(name, None)
    os.environ.update(
        XDG_RUNTIME_DIR=runtime,
        XDG_DATA_HOME=f"{runtime}/data",
        XDG_CONFIG_HOME=f"{runtime}/config",
        PULSE_SERVER=f"unix:{runtime}/pulse/native",
        LC_ALL="C.UTF-8",
        QT_QPA_PLATFORM="offscreen",
    )
    if shutil.which("Xvfb"):
        _servers.append(rig.start_x_server())
        os.environ["QT_QPA_PLATFORM"] = "xcb"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICECMD_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def microphone():
    rig.require("pulseaudio", "paplay")
    server = rig.VirtualMicrophone()
    yield server
    server.kill()


@pytest.fixture
def notepad(tmp_path):
    rig.require("Xvfb")
    with rig.Notepad(tmp_path) as program:
        yield program


@pytest.fixture
def run(capsys):
    """Call the command line in this process; return its status, output and errors."""
    from voicecmd.cli.main import main

    return lambda *words: (main([str(word) for word in words]), *capsys.readouterr())


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Work in a folder that holds words.txt and some clips."""
    from tests import speech

    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text("open browser\nsave file\nnew tab\nlights\n")
    Path("clips").mkdir()
    for name in ("open browser", "save file", "banana", "seat"):
        speech.save(f"clips/{name}.wav", speech.clip(name))
    return tmp_path


@pytest.fixture
def wait(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=1000 * rig.PATIENCE_S)


@pytest.fixture
def launch(qtbot, wait, microphone):
    """Return a function that opens the real window, with these commands and settings, and waits until it listens."""
    from voicecmd.app import library
    from voicecmd.app.observer import State
    from voicecmd.gui import theme
    from voicecmd.gui.desk import Desk
    from voicecmd.gui.window import Window
    from voicecmd.settings import Settings
    from voicecmd.vocabulary.commands import Vocabulary

    windows = []

    def open_window(*texts, language="en-us", page=0, **settings):
        if texts:
            settings["vocabulary"] = str(library.keep(Vocabulary.of(texts, language), "test"))
        theme.apply("light")
        window = Window(Desk(Settings(**settings)))
        windows.append(window)
        window.show()
        window.desk.start()
        wait(lambda: window.built and window.desk.prepared and window.desk.state not in (State.STARTING, State.LOST))
        window.names.setCurrentRow(page)
        window.activateWindow()
        return window

    yield open_window
    for window in windows:
        window.desk.close()
        for widget in (window.display, window.grid, window.sheet, window.tray, window):
            widget.deleteLater()
    qtbot.wait(10)
    gc.collect()
