"""Every test gets a home of its own. Those that ask for them get a real X server and a real virtual microphone."""

import os
import shutil
import tempfile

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
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SWAYSOCK", "DBUS_SESSION_BUS_ADDRESS", "LANGUAGE"):
        os.environ.pop(name, None)
    os.environ.update(
        XDG_RUNTIME_DIR=runtime,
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
