"""Actions, judged by what another program receives on X11 and on Wayland."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests import rig
from tests.rig import until
from voicecmd import VoicecmdError
from voicecmd.actions import desktop, runner
from voicecmd.actions.runner import Runner
from voicecmd.vocabulary import steps

MIXED = "Hello, ď Привет 你好 ~{$x}\n\tend"


@pytest.fixture
def act():
    problems = []
    made = Runner(problems.append)

    def perform(*data):
        return made.run(steps.from_data(list(data)))

    perform.problems, perform.runner = problems, made
    yield perform
    made.close()


@pytest.fixture
def layout():
    rig.require("setxkbmap")
    yield lambda name: subprocess.run(["setxkbmap", name], check=True)
    subprocess.run(["setxkbmap", "us"], check=True)


@pytest.mark.parametrize("name", ["us", "ru", "fr", "ru,us"])
def test_text_and_shortcuts_arrive_under_any_layout(act, layout, tmp_path, name):
    layout(name)
    with rig.Notepad(tmp_path):
        assert act({"type": MIXED}, {"keys": "ctrl+s"}).result()
        until(lambda: rig.read(tmp_path / "saved"))
    assert rig.read(tmp_path / "saved") == MIXED


def test_more_letters_than_spare_keys_and_caps_lock(act, notepad):
    text = "съешь ещё этих мягких французских булок, да выпей же чаю. abc"
    act({"keys": "capslock"}, {"type": text}, {"keys": "a capslock"})
    until(lambda: notepad.text() == text + "A")


def test_copy_and_again(act, notepad):
    rig.require("xclip")
    act({"copy": "ёж "})
    act({"keys": "ctrl+v"})
    act({"again": 2})
    act({"again": 1})
    until(lambda: notepad.text() == "ёж " * 4)


def test_the_grid_clicks_drags_and_scrolls(act, notepad):
    act(
        {"grid": "5"},
        {"grid": "1"},
        {"click": "left"},
        {"grid": "1"},
        {"drag": "start"},
        {"grid": "99"},
        {"drag": "end"},
        {"scroll": ["up", 1]},
    )
    until(lambda: len(notepad.events()) == 5)
    places = ["down LeftButton 498 280", "up LeftButton 498 280", "down LeftButton 213 120", "up LeftButton 1209 680"]
    assert notepad.events() == [f"button {place}" for place in places] + ["wheel 120"]


@pytest.mark.parametrize("ending", ["cancel", "close"])
def test_held_keys_and_buttons_are_always_released(act, notepad, ending):
    act({"drag": "start"}, {"hold": ["shift+w", 60]}, {"type": "never"})
    until(lambda: "key down W" in notepad.events())
    getattr(act.runner, ending)()
    until(lambda: notepad.events()[-1].startswith("button up"))
    assert notepad.events()[-3:-1] == ["key up W", "key up Shift"] and "n" not in notepad.text()


def test_failures_are_reported_and_later_actions_run(act, notepad):
    for step in (
        {"run": ["/no/such/program"]},
        {"keys": "ctrl+nonsense"},
        {"wait": "soon"},
        {"run": ["false"]},
        {"type": "ok"},
    ):
        act(step)
    until(lambda: notepad.text() == "ok" and len(act.problems) == 4)
    for cause in ("No such file", "Unknown key", "expected a number", "ended with status 1"):
        assert any(cause in problem for problem in act.problems)


def test_values_stay_data(act, tmp_path, monkeypatch):
    value, seen = "a b; touch x $(id) {other} &q=#", tmp_path / "seen"
    (opener := tmp_path / "xdg-open").write_text(f'#!/bin/sh\nprintf "%s\\n" "$@" >> {seen}\n')
    opener.chmod(0o700)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    action = steps.from_data(
        [{"run": [str(opener), "{v}"]}, {"open": "https://example.org/?q={v}"}, {"open": "{file}"}]
    )
    act.runner.run(runner.bind(action, {"v": value, "other": "no", "file": "--help"}))
    until(lambda: len(rig.read(seen).splitlines()) == 3)
    url = "https://example.org/?q=a%20b%3B%20touch%20x%20%24%28id%29%20%7Bother%7D%20%26q%3D%23"
    assert set(rig.read(seen).splitlines()) == {value, url, str(Path("--help").absolute())}


@pytest.mark.parametrize(("key", "press"), [("f9", {"keys": "w+shift+f9"}), ("mouse2", {"click": "middle"})])
def test_the_talk_key_is_seen_while_others_are_down(act, notepad, key, press):
    watcher, changes = desktop.connect(), []
    stop = watcher.watch(key, changes.append)
    act(press)
    until(lambda: changes == [True, False])
    stop()
    assert "notepad" in watcher.focused()
    watcher.close()


@pytest.fixture
def sway(monkeypatch):
    """A headless compositor. It will not run as root, so there it runs as nobody."""
    rig.require("sway", "wtype")
    folder = Path(tempfile.mkdtemp())
    (folder / "config").write_text("output * resolution 900x900\ndefault_border none\nxwayland disable\n")
    user = {"user": "nobody", "group": "nogroup"} if os.geteuid() == 0 else {}
    if user:
        shutil.chown(folder, **user)
    headless = {
        "XDG_RUNTIME_DIR": str(folder),
        "WLR_BACKENDS": "headless",
        "WLR_RENDERER": "pixman",
        "WLR_LIBINPUT_NO_DEVICES": "1",
    }
    with rig.Program("sway", "-c", folder / "config", env=headless | {"PATH": os.defpath}, **user):
        monkeypatch.setenv("SWAYSOCK", str(until(lambda: next(folder.glob("sway-ipc*"), None))))
        monkeypatch.setenv("WAYLAND_DISPLAY", str(until(lambda: next(folder.glob("wayland-?"), None))))
        monkeypatch.setenv("QT_QPA_PLATFORM", "wayland")
        with rig.Program("wtype", "-s", "60000"):  # A seat with no keyboard of its own gives no program the focus.
            yield
    shutil.rmtree(folder)


def test_wayland(sway, act, tmp_path):
    with rig.Notepad(tmp_path) as notepad:
        until(desktop.connect().focused)
        assert act({"type": MIXED}, {"keys": "ctrl+s"}, {"hold": ["f5", 0.1]}, {"grid": "5"}).result(), act.problems
        until(lambda: "key up F5" in notepad.events())
        assert rig.read(tmp_path / "saved") == MIXED
        with pytest.raises(VoicecmdError, match="USR1"):
            desktop.connect().watch("f9", print)


def test_wayland_says_what_to_install(act, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "absent")
    monkeypatch.setenv("PATH", "")
    assert not act({"type": "x"}).result()
    assert "needs the program wtype" in act.problems[0]
