"""Other programs' files: the alternatives that their lists hold, and the formats that are no lists at all."""

import dataclasses
import re
from collections.abc import Sequence
from pathlib import Path

from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import syntax
from voicecmd.vocabulary.commands import Command

_SAVE_AS = "save it as XLSX or CSV"
_COPY_OUT = "copy its phrases into a plain list, one to a line"
_BY_SUFFIX = {
    ".xls": ("an Excel 97-2003 workbook", _SAVE_AS),
    ".xlsb": ("a binary Excel workbook", _SAVE_AS),
    ".ods .fods": ("an OpenDocument spreadsheet", _SAVE_AS),
    ".numbers": ("a Numbers spreadsheet", _SAVE_AS),
    ".doc .docx .odt .rtf .pdf": ("a document", _COPY_OUT),
    ".gram .jsgf": ("a JSGF grammar", _COPY_OUT),
    ".yaml .yml": ("a YAML file", _COPY_OUT),
    ".talon .talon-list": ("a Talon file", _COPY_OUT),
    ".phrases": ("a Numen phrases file", _COPY_OUT),
    ".vap": ("a VoiceAttack profile", _COPY_OUT),
    ".py": ("a Python program", _COPY_OUT),
}
# A format's name, a line typical of it, and the share of lines that must be so. With no share, one line is enough.
_BY_CONTENT = (
    ("a JSGF grammar", r"#JSGF\b|(public\s+)?<[\w.]+>\s*=", 0),
    ("a Talon file", r"list:\s*user\.|.*:\s+(key|insert|user\.\w+|edit\.\w+|app\.\w+)\(", 0),
    ("an XML or HTML file", r"<\?xml|<!DOCTYPE|<html|<grammar", 0),
    ("a Numen phrases file", r"[^:]+:\s*(press|type|run|mod|set|repeat|click|wheel|stick|pen|eval|load)\b", 0.5),
    ("a JSON file", r'\s*([\[\]{}],?$|[\[{]\s*["{]|"[^"]*"\s*:|".*",$)', 0.6),
    ("a YAML file", r"---$|\s*[\w.-]+:$|\s*[a-z_]+: |\s+- |- [a-z_]+:|- .*", 0.9),
    ("a TOML or INI file", r"\[+[\w. \"-]+\]+$|[\w.-]+\s*=", 0.6),
)
_SAMPLE_LINES = 200
_SEMICOLON_CHOICE = re.compile(r"\[([^\[\]]*;[^\[\]]*)\]")
_BAR_CHOICE = re.compile(r"\([^()]*\|[^()]*\)|\[[^\[\]]*\|[^\[\]]*\]")


def check_suffix(path: Path) -> None:
    """Refuse, by its format's name, a file that is no list or table that can be read."""
    for suffixes, (kind, advice) in _BY_SUFFIX.items():
        if path.suffix.lower() in suffixes.split():
            raise VoicecmdError(f"it is {kind}, which voicecmd does not read; {advice}")


def check_content(text: str) -> None:
    """Refuse, by its format's name, a text that is a grammar or settings and no list."""
    sample = text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    lines = [line.rstrip() for line in sample if line.strip() and not line.startswith("# ")]
    is_bulleted = all(line.lstrip().startswith("- ") for line in lines[1:]) and ":" not in "".join(lines[:1])
    for kind, pattern, share in _BY_CONTENT:
        typical = sum(1 for line in lines if re.match(pattern, line))
        if (typical > share * len(lines) and not is_bulleted) or (typical and not share):
            raise VoicecmdError(f"it is {kind}, not a list; {_COPY_OUT}")


def has_alternatives(texts: Sequence[str]) -> bool:
    """Tell whether a list writes alternatives as `[a;b]` or `(a|b)`."""
    return any(_SEMICOLON_CHOICE.search(text) or _BAR_CHOICE.search(text) for text in texts)


def with_alternatives(command: Command) -> Command:
    """Read an entry's brackets as syntax, and `a; b` as two phrasings. One that is not good syntax stays plain."""
    converted = _SEMICOLON_CHOICE.sub(_as_choice, command.phrase)
    phrase, *also = [text.strip() for text in converted.split(";") if text.strip()] or [command.phrase]
    if not all(map(syntax.is_well_formed, (phrase, *also))):
        return command
    return dataclasses.replace(command, phrase=phrase, also=tuple(also), plain=False)


def _as_choice(found: re.Match[str]) -> str:
    """Write `[a;b]` as `(a|b)`, and `[a;]`, in which nothing is one of the choices, as `[a]`."""
    options = [option.strip() for option in found[1].split(";")]
    said = "|".join(filter(None, options))
    return f"({said})" if all(options) else f"[{said}]"
