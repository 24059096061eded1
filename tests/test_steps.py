"""Actions as data: reading, checking, binding and repeating them."""

import sys

import pytest

from voicecmd import VoicecmdError
from voicecmd.actions.backends import linux_keys, macos_keys, windows_keys
from voicecmd.vocabulary import keys, steps
from voicecmd.vocabulary.steps import Ability


def action(*data):
    return steps.from_data(list(data))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"keys": "ctrl+frob"}, "unknown key 'frob'"),
        ({"keys": "ctlr+{key}"}, "unknown key 'ctlr'"),
        ({"keydown": "a+"}, "unknown key"),
        ({"wait": "later"}, "seconds"),
        ({"wait": "nan"}, "seconds"),
        ({"hold": ["w", 61]}, "seconds"),
        ({"hold": "w"}, r"hold takes \[keys, seconds\]"),
        ({"click": "twice"}, "one of left"),
        ({"grid": "50"}, "cells"),
        ({"scroll": ["down", 2.5]}, "whole number"),
        ({"keys": "a", "times": 101}, "whole number"),
        ({"keys": "a", "times": True}, "whole number"),
        ({"keys": "a", "type": "b"}, "a step has one of"),
        ({"times": 2}, "a step has one of"),
        ({"run": "ls -l"}, "run takes a list"),
        ({"vocabulary": ["maybe", "x"]}, "one of on"),
    ],
)
def test_a_bad_step_is_refused_with_its_cause(data, cause):
    with pytest.raises(VoicecmdError, match=cause):
        steps.from_data(data)


@pytest.mark.parametrize("kind", steps.KINDS)
def test_a_new_step_can_be_saved_and_read_again(kind):
    for step in (steps.new(kind), steps.new(kind)._replace(times="{n}")):
        assert steps.from_data(steps.to_data((step,))) == (step,)


def test_names_are_checked_once_they_are_bound():
    written = action({"keys": "{modifier}f{n}", "times": "{count}"}, {"click": "{button}"})
    assert steps.names(written) == {"modifier", "n", "count", "button"}
    assert steps.needs(written) == {Ability.KEYS, Ability.POINTER}
    press, click = steps.unrolled(steps.bind(written, {"modifier": "alt+", "n": "4", "count": "", "button": "up"}))
    assert press.values() == [[("alt", "f4")]]
    with pytest.raises(VoicecmdError):
        click.values()


@pytest.mark.parametrize(
    ("data", "value", "risky"),
    [
        ({"run": ["ls", "{v}"]}, "a", True),
        ({"open": "{v}"}, "a", True),
        ({"hold": ["{v}", 1]}, "a", True),
        ({"launch": "{v}"}, "a", True),
        ({"type": "{v}"}, "a\nb", True),
        ({"type": "{v}\n"}, "a\u00a0b", False),
        ({"keys": "tab", "times": "{v}"}, "3", False),
        ({"run": ["ls", "{other}"]}, "a", False),
    ],
)
def test_which_values_are_risky(data, value, risky):
    assert steps.risky(action(data), {"v": value}) is risky


def test_a_leading_again_stands_for_the_previous_action():
    again = action({"again": 2}, {"keys": "enter"})
    assert steps.repeats_previous(again) and not steps.repeats_previous(again[::-1])
    assert steps.describe(steps.with_previous(again, action({"type": "a"}))) == "type a ×2; keys enter"
    doubled = steps.with_previous(again, action({"type": "a"}, {"again": 1}))
    assert [step.arguments[0] for step in steps.unrolled(doubled)] == [*"aaaa", "enter"]


def test_repeats_cannot_multiply_without_end():
    with pytest.raises(VoicecmdError, match="1,000 steps"):
        steps.unrolled(action({"type": "a"}, *[{"again": 100}] * 9))


@pytest.mark.parametrize(
    ("platform", "expected"),
    [
        ("linux", [("ctrl", "c"), ("shift", "ctrl", "left"), ("ctrl", "shift", "z"), ("ctrl", "+")]),
        ("win32", [("ctrl", "c"), ("shift", "ctrl", "left"), ("ctrl", "y"), ("ctrl", "+")]),
        ("darwin", [("super", "c"), ("shift", "alt", "left"), ("super", "shift", "z"), ("super", "+")]),
    ],
)
def test_shortcuts_take_the_platforms_own_keys(monkeypatch, platform, expected):
    monkeypatch.setattr(sys, "platform", platform)
    assert keys.chords("Primary+C shift+word+left redo primary++") == expected


def test_every_platform_has_the_named_keys():
    assert set(linux_keys.NAMED) == set(windows_keys.NAMED) == set(keys.NAMED)
    assert all(map(linux_keys.keysym, keys.NAMED))
    not_on_a_mac = {"insert", "menu", "print", "pause", "numlock", "scrolllock", "f21", "f22", "f23", "f24"}
    assert set(keys.NAMED) - set(macos_keys.NAMED) == not_on_a_mac
    assert [macos_keys.US_PRINTING[key] for key in "bqp.`"] == [0x0B, 0x0C, 0x23, 0x2F, 0x32]
