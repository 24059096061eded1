"""Actions on Wayland, judged by what another program receives under Sway and under GNOME's compositor."""

import contextlib
import subprocess
import threading
import time

import pytest
from jeepney import DBusAddress, HeaderFields, MessageType, message_bus, new_method_return, new_signal
from jeepney.io.threading import ReceiveStopped, open_dbus_connection

from tests import desktops, rig
from tests.desktops import MIXED
from tests.rig import until
from voicecmd import VoicecmdError
from voicecmd.actions import desktop
from voicecmd.actions.backends import linux_keys
from voicecmd.actions.backends.portal import Portal
from voicecmd.vocabulary.steps import Ability


def check_keys_and_pointer(act, notepad):
    act.do({"move": ["up", 1]})  # A headless seat has no pointer until it moves, and programs bind it late.
    act.do({"copy": "ёж"}, {"type": MIXED}, {"keys": "ctrl+v shift+a numpadplus"}, {"keys": "ctrl+s"})
    until(lambda: rig.read(notepad.folder / "saved"))
    assert rig.read(notepad.folder / "saved") == MIXED + "ёжA+"
    act({"hold": ["f5", 60]})
    act.do({"grid": "1"}, {"click": "left"}, {"drag": "start"}, {"grid": "9"}, {"move": ["up", 50]}, {"drag": "end"})
    act.do({"scroll": ["up", 1]})
    act.runner.cancel()
    until(lambda: notepad.events()[-1] == "key up F5")
    assert notepad.events()[-7:-1] == [
        "key down F5",
        "button down LeftButton 150 150",
        "button up LeftButton 150 150",
        "button down LeftButton 150 150",
        "button up LeftButton 750 700",
        "wheel 120",
    ]


def test_sway(tmp_path):
    with desktops.sway(), desktops.actor() as act:
        connection = act.runner.desktop
        with rig.Notepad(tmp_path) as notepad:
            until(lambda: connection.focus().program == "notepad")
            many = "".join(map(chr, range(0x410, 0x450)))
            act.do({"type": many})
            until(lambda: notepad.text() == many)
            codes = {int(code) - linux_keys.X_OFFSET for code in rig.read(tmp_path / "codes").split()}
            assert codes <= set(linux_keys.PRINTING_CODES)
            act.do({"scratch": 1})
            check_keys_and_pointer(act, notepad)
            (tmp_path / "other").mkdir()
            first = connection.focus()
            with rig.Notepad(tmp_path / "other") as other:
                until(lambda: connection.focus().window not in (0, first.window))
                act.do({"switch": "notepad"})
                assert connection.focus() == first
                act.do({"switch": "notepad"}, {"window": "close"})
                assert other.process.wait(rig.PATIENCE_S) == 0
        assert connection.limits().keys() == {Ability.TALK_KEY}
        with pytest.raises(VoicecmdError, match="USR1"):
            connection.watch("f9", print)


def answer(hand, asking, *chords):
    """Press keys in the consent dialog, again if it was not there yet."""

    def answered():
        time.sleep(2)
        for chord in () if asking.done() else chords:
            hand.press(*chord)
        time.sleep(1.5)
        return asking.done()

    until(answered)
    return asking.result()


@pytest.fixture(scope="class")
def hand():
    with desktops.gnome() as made:
        yield made


@contextlib.contextmanager
def allowed(hand, folder):
    """Yield an actor that has the user's consent, and a program that has the keyboard."""
    with desktops.actor() as act:
        assert answer(hand, act.runner.prepare(), ["tab"], ["space"], ["alt", "s"]), act.problems
        with rig.Notepad(folder) as notepad:
            until(lambda: act.do({"keys": "f6"}) or notepad.events())
            yield act, notepad


def set_layout(name):
    subprocess.run(
        ["gsettings", "set", "org.gnome.desktop.input-sources", "sources", f"[('xkb', '{name}')]"], check=True
    )


class TestGnome:
    def test_a_refusal_is_shown_and_not_asked_again(self, hand):
        with desktops.actor() as act:
            assert act.runner.desktop.limits().keys() == {Ability.FOCUS, Ability.TALK_KEY}
            assert not answer(hand, act.runner.prepare(), ["escape"])
            assert "not allowed" in act.runner.desktop.limits()[Ability.KEYS]
            assert not act({"keys": "a"}).result(rig.PATIENCE_S)

    def test_keys_and_pointer_with_the_clipboard_of_xwayland(self, hand, tmp_path):
        with allowed(hand, tmp_path) as (act, notepad):
            check_keys_and_pointer(act, notepad)

    def test_a_layout_in_another_script_with_no_xwayland(self, hand, tmp_path, monkeypatch):
        monkeypatch.delenv("DISPLAY")
        with allowed(hand, tmp_path) as (act, notepad):
            set_layout("ru")
            until(lambda: act.runner.desktop._layout() == "ru")
            act.do({"type": "gone"}, {"keys": "ctrl+a"}, {"type": "Latin, и не только"})
            until(lambda: notepad.text() == "Latin, и не только")
            set_layout("us")


class NewerPortal:
    """Stands in for the portals of GNOME 48 and Plasma 6, which remember consent and offer global shortcuts."""

    def __init__(self):
        self.calls = []
        self._tokens = iter(["first", "second"])
        self._connection = open_dbus_connection()
        self._connection.send(message_bus.RequestName("org.freedesktop.portal.Desktop"))
        until(lambda: desktops.on_bus("org.freedesktop.portal.Desktop"))
        threading.Thread(target=self._serve, daemon=True).start()

    def emit(self, path, interface, member, signature, *body):
        address = DBusAddress(path, interface=f"org.freedesktop.portal.{interface}")
        self._connection.send(new_signal(address, member, signature, body))

    def _answer(self, call):
        member = call.header.fields[HeaderFields.member]
        self.calls.append((member, call.body))
        if member == "Get":
            self._connection.send(new_method_return(call, "v", (("u", 2),)))
            return
        self._connection.send(new_method_return(call))
        if call.body and isinstance(options := call.body[-1], dict) and "handle_token" in options:
            results = {"session_handle": ("s", "/session"), "devices": ("u", 3)}
            if member == "Start":
                results["restore_token"] = ("s", next(self._tokens))
            sender = call.header.fields[HeaderFields.sender][1:].replace(".", "_")
            path = f"/org/freedesktop/portal/desktop/request/{sender}/{options['handle_token'][1]}"
            self.emit(path, "Request", "Response", "ua{sv}", 0, results)

    def _serve(self):
        try:
            while message := self._connection.receive():
                if message.header.message_type is MessageType.method_call:
                    self._answer(message)
        except (ReceiveStopped, OSError):
            pass

    def options(self, member):
        return [body for name, body in self.calls if name == member]


@pytest.fixture
def newer_portal(monkeypatch):
    with desktops.runtime_folder(monkeypatch) as folder, desktops.session_bus(monkeypatch, folder):
        yield NewerPortal()


def test_consent_is_remembered_where_the_portal_allows(newer_portal):
    for _ in range(2):
        connection = Portal()
        connection.prepare()
        connection.close()
    (_, first), (_, second) = newer_portal.options("SelectDevices")
    assert first["persist_mode"] == ("u", 2) and "restore_token" not in first
    assert second["restore_token"] == ("s", "first")


def test_the_talk_key_is_a_global_shortcut(newer_portal):
    connection = Portal()
    changes = []
    assert Ability.TALK_KEY not in connection.limits()
    stop = connection.watch("f9", changes.append)
    ((session, [(name, details)], *_),) = until(lambda: newer_portal.options("BindShortcuts"))
    for member in ("Activated", "Deactivated"):
        newer_portal.emit(
            "/org/freedesktop/portal/desktop", "GlobalShortcuts", member, "osta{sv}", session, name, 0, {}
        )
    until(lambda: changes == [True, False])
    stop()
    connection.close()
    assert details["preferred_trigger"] == ("s", "F9") and newer_portal.options("Close")


def test_a_desktop_with_no_portal_says_what_to_install(monkeypatch):
    with desktops.runtime_folder(monkeypatch) as folder, desktops.session_bus(monkeypatch, folder):
        connection = Portal()
        assert "xdg-desktop-portal" in connection.limits()[Ability.POINTER]
        with pytest.raises(VoicecmdError, match="xdg-desktop-portal"):
            connection.type("x")
        connection.close()
        monkeypatch.setenv("WAYLAND_DISPLAY", "absent")
        with pytest.raises(VoicecmdError, match="Cannot reach"):
            desktop.connect()
