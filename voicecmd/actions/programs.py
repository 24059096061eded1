"""The programs that are installed or running, and what people call them."""

import collections
import re
import sys
from collections.abc import Iterable

from voicecmd.actions import installed
from voicecmd.actions.backends.base import OWN_NAME, Desktop, Window
from voicecmd.actions.installed import Program
from voicecmd.phonetics.phones import family

_SHORTEST_NICKNAME = 4
_MOST_WORDS = 5  # Longer entries of a menu are manuals and uninstallers.
# What people call each role, in the form that follows "open". Variants are separated by commas.
_ROLE_NAMES = {
    "browser": {
        "en": "browser, web browser",
        "ru": "браузер",
        "es": "navegador",
        "fr": "navigateur",
        "de": "Browser",
    },
    "editor": {
        "en": "editor, text editor, notepad",
        "ru": "редактор, текстовый редактор, блокнот",
        "es": "editor, editor de texto",
        "fr": "éditeur, éditeur de texte",
        "de": "Editor, Texteditor",
    },
    "files": {
        "en": "file manager, file explorer",
        "ru": "файловый менеджер, проводник",
        "es": "gestor de archivos",
        "fr": "gestionnaire de fichiers",
        "de": "Dateimanager",
    },
    "terminal": {"en": "terminal", "ru": "терминал", "es": "terminal", "fr": "terminal", "de": "Terminal"},
    "mail": {"en": "email", "ru": "почту", "es": "correo", "fr": "messagerie", "de": "E-Mail"},
    "calculator": {
        "en": "calculator",
        "ru": "калькулятор",
        "es": "calculadora",
        "fr": "calculatrice",
        "de": "Taschenrechner",
    },
}


def _words(name: str) -> list[str]:
    """Return the words of a name that are said: no punctuation, and nothing in brackets."""
    return re.findall(r"[^\W_]+", re.sub(r"\(.*?\)", "", name).casefold())


def _window_names(window: Window) -> set[str]:
    whole = window.program.casefold()
    return {name.removesuffix(".exe") for name in (whole, *whole.split())}


def _owns(program: Program, window: Window) -> bool:
    return not program.classes.isdisjoint(_window_names(window))


def _nicknames(programs: Iterable[Program]) -> dict[str, str]:
    """Return the words that name one program alone, such as "chrome" for Google Chrome."""
    owners = collections.defaultdict(set)
    for program in programs:
        technical = _words(" ".join([program.name, *program.classes]))
        for word in _words(program.titles[""]):
            if len(word) >= _SHORTEST_NICKNAME and word in technical:
                owners[word].add(program.name)
    return {word: names.pop() for word, names in owners.items() if len(names) == 1}


def spoken_names(language: str, desktop: Desktop | None = None) -> dict[str, str]:
    """Return what may be said for each program, and the name that `launch` and `switch` steps then take.

    With a desktop, programs that have a window are included though no menu lists them.
    """
    programs = installed.programs()
    tongue = family(language)
    names = {}
    for window in desktop.windows() if desktop else ():
        if window.program and not window.own and not any(_owns(program, window) for program in programs):
            name = window.program if sys.platform == "darwin" else window.program.split()[-1]
            last_part = name.casefold().removesuffix(".exe").split(".")[-1]  # Of a name like org.gnome.Maps.
            names[" ".join(_words(last_part))] = name
    names |= _nicknames(programs)
    for program in programs:
        for title in (program.titles[""], program.titles.get(tongue, "")):
            names[" ".join(_words(title))] = program.name
    for role in installed.roles(programs):
        for said in _ROLE_NAMES[role].get(tongue, "").split(","):
            names[said.strip().casefold()] = role
    return {said: name for said, name in sorted(names.items()) if 0 < len(said.split()) <= _MOST_WORDS}


def find(name: str) -> Program | None:
    """Return the installed program that has a role, an identifier or a title."""
    programs = installed.programs()
    if name in _ROLE_NAMES and (program := installed.for_role(name, programs)):
        return program
    wanted = name.casefold()
    by_name = [program for program in programs if program.name.casefold() == wanted]
    by_title = [program for program in programs if wanted in map(str.casefold, program.titles.values())]
    by_class = [program for program in programs if wanted in program.classes]
    return next(iter(by_name + by_title + by_class), None)


def windows_of(name: str, program: Program | None, desktop: Desktop) -> list[Window]:
    """Return the windows of a program, installed or not, the latest used first."""
    if name.casefold() == OWN_NAME:
        return [window for window in desktop.windows() if window.own]
    if program:
        return [window for window in desktop.windows() if _owns(program, window)]
    return [window for window in desktop.windows() if name.casefold().removesuffix(".exe") in _window_names(window)]
