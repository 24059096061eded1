"""Actions, judged by what another program receives on X11."""

import itertools
import os
import subprocess
import sys
from pathlib import Path

import pytest
from Xlib import X
from Xlib.display import Display

from tests import desktops, rig, speech
from tests.desktops import MIXED
from tests.rig import until
from voicecmd.actions import desktop, processes
from voicecmd.actions.performer import Performer
from voicecmd.dsp.frames import RATE
from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import steps
from voicecmd.vocabulary.steps import Step

FRAME_MS = 1000 / 60
CONTROL = 37  # Its X keycode.


@pytest.fixture
def act():
    with desktops.actor() as made:
        yield made


@pytest.fixture
def hand():
    """The user's own keys."""
    connection = desktop.connect()
    yield connection
    connection.close()


@pytest.fixture
def layout():
    rig.require("setxkbmap")
    yield lambda name: subprocess.run(["setxkbmap", name], check=True)
    subprocess.run(["setxkbmap", "us"], check=True)


def keys_down():
    display = Display()
    bits = display.query_keymap()
    display.close()
    return [code for code in range(256) if bits[code // 8] & 1 << code % 8]


def test_every_kind_of_step_can_be_performed():
    assert {kind for kind in steps.KINDS if not hasattr(Performer, f"_{kind}")} == {"again"}  # It is unrolled.


@pytest.mark.parametrize("name", ["us", "ru", "fr", "ru,us"])
def test_text_and_shortcuts_arrive_under_any_layout(act, layout, tmp_path, name):
    layout(name)
    with rig.Notepad(tmp_path):
        act.do({"type": MIXED}, {"keys": "primary+s"})
        until(lambda: rig.read(tmp_path / "saved"))
    assert rig.read(tmp_path / "saved") == MIXED


def test_more_letters_than_spare_keys_and_caps_lock(act, notepad):
    text = "съешь ещё этих мягких французских булок, да выпей же чаю. abc"
    act.do({"keys": "capslock"}, {"type": text}, {"keys": "a capslock"})
    until(lambda: notepad.text() == text + "A")


@pytest.mark.parametrize("modifier", ["ctrl", "rightalt", "shift", "super"])
def test_a_modifier_that_the_user_holds_changes_nothing(act, hand, notepad, tmp_path, modifier):
    hand.press(modifier)
    held = keys_down()
    act.do({"type": "ask Ж"}, {"keys": "s"})
    until(lambda: notepad.text() == "ask Жs")
    assert keys_down() == held and not (tmp_path / "saved").exists()


def test_a_modifier_that_is_let_go_during_typing_stays_up(act, hand, notepad):
    hand.press("ctrl")
    typing = act({"type": "".join(map(chr, range(0x430, 0x450))) * 2})  # Borrowing keys takes a while.
    until(notepad.text)
    display = Display()
    display.xtest_fake_input(X.KeyRelease, CONTROL)
    display.sync()
    display.close()
    assert typing.result() and not keys_down()


def test_a_key_left_down_changes_later_keys_but_not_text(act, notepad):
    act.do({"type": "abc"}, {"keydown": "shift"})
    act.do({"keys": "left", "times": 2})
    act.do({"type": "x"}, {"keys": "y"})
    act.do({"keyup": "shift"}, {"keys": "z"})
    until(lambda: notepad.text() == "axYz")


def test_copy_counts_and_again(act, notepad):
    rig.require("xclip")
    act.do({"copy": "ёж "}, {"keys": "ctrl+v", "times": 2})
    act.do({"type": "a"}, {"type": "b"}, {"again": 2}, {"type": "."})
    until(lambda: notepad.text() == "ёж ёж ababab.")
    assert not act({"again": 1}).result() and "nothing to repeat" in act.problems[0]


def test_scratch_takes_back_typed_text_and_nothing_else(act, notepad):
    act.do({"keys": "a"})
    for text in ("one ", "два ", "e\u0301"):
        act.do({"type": text})
    act.do({"scratch": 1})
    act.do({"scratch": 1})
    until(lambda: notepad.text() == "aone ")
    for moved in ({"keys": "left right"}, {"click": "left"}, {"type": "\n"}):
        act.do({"type": "x"}, moved)
        assert not act({"scratch": 1}).result()
    until(lambda: sorted(notepad.text()) == sorted("aone xxx\n"))


def test_scratch_leaves_old_text_alone(act, notepad, monkeypatch):
    monkeypatch.setattr("voicecmd.actions.performer._SCRATCHING_S", 0)
    act.do({"type": "a"})
    assert not act({"scratch": 1}).result() and "nothing to take back" in act.problems[0]


def test_keypad_and_right_hand_keys(act, notepad, tmp_path):
    act.do({"keys": "numpad2 numpadenter rightctrl rightalt rightshift rightsuper f24"})
    until(lambda: rig.read(tmp_path / "codes").split() == ["88", "104", "105", "108", "62", "134", "202"])


def test_presses_and_the_gaps_between_them_outlast_a_frame(act, notepad, tmp_path):
    act({"keys": "3 3"})
    act({"keys": "3"})
    act({"click": "right", "times": 2})
    act({"hold": ["w", 0], "times": 2})
    until(lambda: len(notepad.events()) == 14)
    times = list(map(int, rig.read(tmp_path / "times").split()))
    assert min(later - earlier for earlier, later in itertools.pairwise(times)) > FRAME_MS


def test_a_hold_delays_only_the_rest_of_its_own_action(act, notepad):
    holding = act({"hold": ["f5", 60]}, {"type": "never"})
    act.do({"keys": "m"})
    until(lambda: notepad.events() == ["key down F5", "key down M", "key up M"])
    assert not holding.done()


def test_overlapping_holds_of_one_key_end_with_the_last(act, notepad):
    act({"hold": ["f5", 60]})
    act.do({"hold": ["f5", 0.1]}, {"keys": "m"})
    until(lambda: notepad.events() == ["key down F5", "key down M", "key up M"])


def test_the_grid_clicks_drags_and_scrolls(act, notepad):
    act({"grid": "5"}, {"grid": "1"}, {"move": ["right", 10]}, {"click": "left"})
    act({"grid": "1"}, {"drag": "start"}, {"grid": "99"}, {"drag": "end"}, {"scroll": ["up", 1]})
    until(lambda: len(notepad.events()) == 5)
    places = ["down LeftButton 508 280", "up LeftButton 508 280", "down LeftButton 213 120", "up LeftButton 1209 680"]
    assert notepad.events() == [f"button {place}" for place in places] + ["wheel 120"]


@pytest.mark.parametrize("ending", ["cancel", "close"])
def test_held_keys_and_buttons_are_always_released(act, notepad, ending):
    act({"drag": "start"}, {"keydown": "ctrl"}, {"hold": ["shift+f5", 60]}, {"type": "never"})
    until(lambda: "key down F5" in notepad.events())
    getattr(act.runner, ending)()
    until(lambda: not keys_down() and any(event.startswith("button up") for event in notepad.events()))
    assert not notepad.text()


def test_a_failed_action_releases_its_keys(act, notepad):
    assert not act({"keydown": "shift"}, {"run": ["/no/such/program"]}, {"keyup": "shift"}).result()
    assert not keys_down()


def test_an_action_with_a_bad_value_does_none_of_its_steps(act, notepad):
    assert not act.runner.run((Step("type", ("secret",)), Step("keys", ("ctrl+nonsense",)))).result()
    act({"run": ["false"]})
    act({"type": "ok"})
    until(lambda: notepad.text() == "ok" and len(act.problems) == 2)
    assert "unknown key" in act.problems[0] and "secret" not in act.problems[0]
    assert "ended with status 1" in act.problems[1]


def test_a_chain_stops_at_a_failure(act, notepad):
    second = act.runner.run((Step("type", ("a",)),), after=act({"run": ["/no/such/program"]}))
    third = act.runner.run((Step("type", ("b",)),), after=second)
    act.runner.run((Step("type", ("c",)),), after=act({"hold": ["f5", 60]}))
    until(lambda: notepad.text() == "c")
    assert not third.result() and len(act.problems) == 1


def test_edits_never_reach_our_own_window(act, qtbot):
    from PyQt6.QtWidgets import QLineEdit

    rig.require("Xvfb")
    field = QLineEdit("phrase")
    qtbot.addWidget(field)
    field.show()
    qtbot.waitExposed(field)
    field.activateWindow()
    qtbot.waitUntil(lambda: act.runner.desktop.focus().own)
    for step in ({"type": "x"}, {"keys": "backspace"}, {"keys": "ctrl+v"}, {"hold": ["x", 1]}, {"keydown": "x"}):
        assert not act(step).result()
    act.do({"keys": "alt+tab"})
    assert all("own window" in problem for problem in act.problems)


def test_a_reply_is_spoken_and_a_sound_played(act, tmp_path):
    speech.save(tmp_path / "beep.wav", speech.whistle(500, 900, 0.1))
    act.do({"play": str(tmp_path / "beep.wav")}, {"say": "ok"})
    beep, reply = act.sounds
    assert len(beep) == RATE // 10 and abs(reply).max() > 0.05


def test_values_stay_data(act, tmp_path, monkeypatch):
    value = "a b; touch x $(id) {other} &q=#"
    seen = tmp_path / "seen"
    opener = tmp_path / "xdg-open"
    opener.write_text(f'#!/bin/sh\nprintf "%s\\n" "$@" >> {seen}\n')
    opener.chmod(0o700)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    data = [{"run": [str(opener), "{v}"]}, {"open": "https://example.org/?q={v}"}, {"open": "{file}"}]
    act.runner.run(steps.bind(steps.from_data(data), {"v": value, "other": "no", "file": "--help"}))
    until(lambda: len(rig.read(seen).splitlines()) == 3)
    url = "https://example.org/?q=a%20b%3B%20touch%20x%20%24%28id%29%20%7Bother%7D%20%26q%3D%23"
    assert set(rig.read(seen).splitlines()) == {value, url, str(Path("--help").absolute())}


@pytest.mark.parametrize("program", ["tool.bat", "TOOL.CMD", "tool.bat. "])
def test_a_batch_file_is_given_no_shell_syntax(monkeypatch, program):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(VoicecmdError, match="batch file"):
        processes.start([program, "B|more"], print)


def test_programs_do_not_inherit_the_bundles_libraries(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setenv("LD_LIBRARY_PATH", "/bundle")
    assert "LD_LIBRARY_PATH" not in processes.output(["env"])
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", "/mine")
    assert "LD_LIBRARY_PATH=/mine" in processes.output(["env"]).splitlines()


@pytest.mark.parametrize(
    ("key", "press"), [("f9", {"keys": "w+shift+f9"}), ("code75", {"keys": "f9"}), ("mouse2", {"click": "middle"})]
)
def test_the_talk_key_is_seen_while_others_are_down(act, hand, notepad, key, press):
    changes = []
    stop = hand.watch(key, changes.append)
    act(press)
    until(lambda: changes == [True, False])
    stop()
    assert "notepad" in hand.focus().program and not hand.focus().own


def test_typing_does_not_interrupt_a_modifier_that_is_the_talk_key(act, hand, notepad):
    changes = []
    act.runner.desktop.watch("rightctrl", changes.append)
    hand.press("rightctrl")
    until(lambda: changes)
    act.do({"type": "a"})
    hand.release("rightctrl")
    until(lambda: not changes[-1])
    assert changes == [True, False]
