"""The programs in the platform's menu: desktop entries, Start menu shortcuts, or application bundles."""

import configparser
import ctypes
import functools
import os
import re
import shlex
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import platformdirs

from voicecmd.actions import processes


class Program(NamedTuple):
    """An installed program.

    Attributes:
        name: its identifier.
        titles: what the menu calls it, by language; under "" in any other.
        command: what starts it. On Windows it is one file to open.
        classes: what its windows may be called, in lower case.
        categories: as in a desktop entry.
        folder: where it must be started, if anywhere.
    """

    name: str
    titles: Mapping[str, str]
    command: tuple[str, ...]
    classes: frozenset[str]
    categories: frozenset[str] = frozenset()
    folder: str | None = None


class _Role(NamedTuple):
    category: str
    media_type: str  # Whose default program has the role.
    on_windows: str
    on_macos: str


_ROLES = {
    "browser": _Role("WebBrowser", "x-scheme-handler/http", "msedge.exe", "Safari"),
    "editor": _Role("TextEditor", "text/plain", "notepad.exe", "TextEdit"),
    "files": _Role("FileManager", "inode/directory", "explorer.exe", "Finder"),
    "terminal": _Role("TerminalEmulator", "", "cmd.exe", "Terminal"),
    "mail": _Role("Email", "x-scheme-handler/mailto", "", "Mail"),
    "calculator": _Role("Calculator", "", "calc.exe", "Calculator"),
}
_WRAPPERS = {"env", "sh", "bash", "flatpak", "snap", "java", "python", "python3", "wine"}
_MAC_FOLDERS = ("/Applications", "/System/Applications", "~/Applications")
_FIELD_CODE = re.compile(r"%[fFuUick]")
_ESCAPES = {"s": " ", "n": "\n", "t": "\t", "r": "\r", "\\": "\\"}


def _items(text: str) -> set[str]:
    return set(text.split(";")) - {""}


def _command(line: str) -> tuple[str, ...]:
    """Split a desktop entry's Exec line, leaving out the places for files."""
    unescaped = re.sub(r"\\([sntr\\])", lambda found: _ESCAPES[found[1]], line)
    words = [_FIELD_CODE.sub("", word) for word in shlex.split(unescaped) if not _FIELD_CODE.fullmatch(word)]
    return tuple(re.sub(r"\\([$`])", r"\1", word).replace("%%", "%") for word in words)


def _in_menu(entry: configparser.SectionProxy) -> bool:
    desktops = set(os.environ.get("XDG_CURRENT_DESKTOP", "").split(":"))
    if entry.get("Type") != "Application" or any(
        entry.get(key) == "true" for key in ("NoDisplay", "Hidden", "Terminal")
    ):
        return False
    if "OnlyShowIn" in entry and desktops.isdisjoint(_items(entry["OnlyShowIn"])):
        return False
    if "TryExec" in entry and not shutil.which(entry["TryExec"]):
        return False
    return desktops.isdisjoint(_items(entry.get("NotShowIn", "")))


@functools.lru_cache(maxsize=4096)
def _desktop_entry(name: str, path: Path, _modified: float) -> Program | None:
    parser = configparser.ConfigParser(delimiters=["="], interpolation=None, strict=False)
    try:
        parser.read(path, "utf-8")
        entry = parser["Desktop Entry"]
        command = _command(entry["Exec"])
        titles = {"": entry["Name"]}
    except (configparser.Error, KeyError, ValueError):  # Another program's damaged entry is left out, as menus do.
        return None
    if not command or not _in_menu(entry):
        return None
    titles |= {found[1]: title for key, title in entry.items() if (found := re.fullmatch(r"name\[(\w+)\]", key))}
    classes = {name, entry.get("StartupWMClass", name), Path(command[0]).name} - _WRAPPERS
    categories = _items(entry.get("Categories", ""))
    return Program(
        name, titles, command, frozenset(map(str.casefold, classes)), frozenset(categories), entry.get("Path") or None
    )


def _desktop_entries() -> list[Program]:
    folders = [platformdirs.user_data_dir(), *platformdirs.site_data_dir(multipath=True).split(os.pathsep)]
    paths: dict[str, Path] = {}
    for folder in (Path(folder, "applications") for folder in folders):
        for path in sorted(folder.rglob("*.desktop")):
            name = "-".join(path.relative_to(folder).with_suffix("").parts)
            if path.is_file():
                paths.setdefault(name, path)  # The user's own entry hides the system's.
    entries = [_desktop_entry(name, path, path.stat().st_mtime) for name, path in paths.items()]
    return [entry for entry in entries if entry]


def _start_menu() -> list[Program]:
    """A shortcut's windows are found by its title: "Google Chrome" has those of chrome.exe."""
    programs = []
    for variable in ("APPDATA", "PROGRAMDATA"):
        folder = Path(os.environ.get(variable, ""), "Microsoft/Windows/Start Menu/Programs")
        for path in sorted(folder.rglob("*.lnk")):
            words = path.stem.casefold().split()
            if words and "uninstall" not in words:
                classes = frozenset(["".join(words), words[-1], f"ms{words[-1]}", f"win{words[-1]}"])
                programs.append(Program(path.stem, {"": path.stem}, (str(path),), classes))
    return programs


def _bundle(name: str) -> Program:
    return Program(name, {"": name}, ("open", "-a", name), frozenset([name.casefold()]))


def _bundles() -> list[Program]:
    folders = [Path(folder).expanduser() for folder in _MAC_FOLDERS]
    paths = [path for folder in folders for pattern in ("*.app", "Utilities/*.app") for path in folder.glob(pattern)]
    return [_bundle(name) for name in sorted({"Finder", *(path.stem for path in paths)})]


def programs() -> list[Program]:
    """Return the programs that the menu shows now."""
    return {"win32": _start_menu, "darwin": _bundles}.get(sys.platform, _desktop_entries)()


def roles(programs: list[Program]) -> list[str]:
    """Return the roles, such as `browser`, that some program has."""
    if sys.platform == "win32":
        return [name for name, role in _ROLES.items() if role.on_windows]
    if sys.platform == "darwin":
        return list(_ROLES)
    categories = {category for program in programs for category in program.categories}
    return [name for name, role in _ROLES.items() if role.category in categories]


def _windows_browser() -> str:
    if sys.platform != "win32":
        return ""
    is_protocol = 0x1000
    executable = 2
    path = ctypes.create_unicode_buffer(1024)
    size = ctypes.c_ulong(len(path))
    ctypes.windll.shlwapi.AssocQueryStringW(is_protocol, executable, "http", "open", path, ctypes.byref(size))
    return path.value


def for_role(name: str, programs: list[Program]) -> Program | None:
    """Return the program that has a role: the user's default where there is one."""
    role = _ROLES[name]
    if sys.platform == "win32":
        path = (_windows_browser() if name == "browser" else "") or role.on_windows
        return Program(name, {"": name}, (path,), frozenset([Path(path).stem.casefold()])) if path else None
    if sys.platform == "darwin":
        return _bundle(role.on_macos)
    able = [program for program in programs if role.category in program.categories]
    if len(able) > 1 and role.media_type:
        default = processes.output(["xdg-mime", "query", "default", role.media_type]).strip()
        able.sort(key=lambda program: f"{program.name}.desktop" != default)
    return next(iter(able), None)
