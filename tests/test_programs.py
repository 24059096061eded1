"""Programs by name, their windows under a real window manager, and voicecmd's own menu entries."""

import subprocess
import sys

import pytest

from tests import desktops, rig
from tests.rig import until
from voicecmd.actions import installed, launchers, programs


@pytest.fixture
def menu(tmp_path, monkeypatch):
    return desktops.Menu(tmp_path, monkeypatch)


def test_programs_go_by_their_titles_nicknames_and_roles(menu):
    menu.add("google-chrome", "Google Chrome", "/opt/chrome %U", "Categories=Network;WebBrowser;")
    menu.add("google-earth", "Google Earth (beta)", "earth", "Name[ru]=Планета Земля")
    assert programs.spoken_names("en-gb") == {
        "browser": "browser",
        "web browser": "browser",
        "chrome": "google-chrome",
        "google chrome": "google-chrome",
        "earth": "google-earth",
        "google earth": "google-earth",
    }
    assert {"браузер", "планета земля"} < programs.spoken_names("ru").keys()
    for name in ("browser", "google-chrome", "Google Chrome", "chrome"):
        assert programs.find(name).command == ("/opt/chrome",)


def test_only_what_the_menu_shows_is_offered(menu):
    for number, line in enumerate(["NoDisplay=true", "Hidden=true", "OnlyShowIn=Other;", "TryExec=/absent", "stray"]):
        menu.add(f"unseen{number}", "Unseen", "true", line)
    menu.add("unclosed", "Unclosed", '"true')
    (menu.folder / "binary.desktop").write_bytes(b"\xff\xfe")
    (menu.folder / "dangling.desktop").symlink_to("absent")
    assert programs.spoken_names("en") == {}


def test_our_entries_start_this_installation_from_any_path(menu, tmp_path, monkeypatch):
    path = str(tmp_path / 'мой "дом" 100% $x\\' / "python")
    monkeypatch.setattr(sys, "executable", path)
    for launcher in (launchers.MENU, launchers.LOGIN):
        assert not launcher.exists()
        launcher.add()
    assert [program.command[0] for program in installed.programs()] == [path]
    assert (tmp_path / "config/autostart/voicecmd.desktop").read_text() == launchers.MENU.path.read_text()
    launchers.LOGIN.remove()
    assert launchers.MENU.exists() and not launchers.LOGIN.exists()


def test_programs_are_opened_switched_to_and_arranged(menu, tmp_path):
    rig.require("xterm", "xprop")
    menu.add_notepad(tmp_path)

    def state():
        return subprocess.check_output(["xprop", "-id", str(editor.window), "_NET_WM_STATE"], text=True)

    with desktops.openbox(), desktops.actor() as act, rig.Program("xterm"):
        connection = act.runner.desktop
        until(lambda: programs.spoken_names("en", connection).get("xterm") == "XTerm")
        act.do({"launch": "editor"}, {"type": "first"})
        editor = connection.focus()
        act.do({"switch": "XTerm"})
        assert not act({"scratch": 1}).result() and "XTerm" in connection.focus().program
        act.do({"switch": "notepad"}, {"type": " second"}, {"window": "maximize"})
        until(lambda: rig.read(tmp_path / "text") == "first second" and "MAXIMIZED" in state())
        act.do({"window": "restore"}, {"window": "minimize"})
        until(lambda: "HIDDEN" in state() and "MAXIMIZED" not in state() and connection.focus() != editor)
        act.do({"switch": "editor"}, {"window": "close"})
        until(lambda: editor not in connection.windows())
        assert not act({"switch": "absent"}).result() and "no program named 'absent'" in act.problems[-1]
