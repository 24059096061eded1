"""The vocabulary file. Saving rewrites only the values that changed, so comments and layout stay."""

import contextlib
import dataclasses
import functools
import itertools
import re
import sys
import tomllib
from collections.abc import Iterator, MutableMapping
from typing import Any, NamedTuple

from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import controls, phrases, steps, syntax
from voicecmd.vocabulary.commands import Command, Group, Layout, Vocabulary, check_size

VERSION = 2

_TOP = {
    "version": int,
    "language": str,
    "action": object,
    "confirm": bool,
    "chain": bool,
    "plain_lists": list,
    "lists": dict,
    "groups": dict,
    "controls": dict,
    "table": dict,
}
_GROUP = {"action": object, "confirm": bool, "program": str, "active": bool, "chain": bool}
_TABLE = {"name": str, "key": str, "details": list, "aliases": list}
_COMMAND = {
    "phrase": str,
    "plain": bool,
    "also": list,
    "sounds_like": str,
    "group": str,
    "enabled": bool,
    "confirm": bool,
    "chain": bool,
    "action": object,
    "columns": dict,
}
_TOML_KINDS = {"also": list, "details": list, "aliases": list, "columns": dict}  # Held as tuples.
_KINDS = {str: "text in quotes", bool: "true or false", list: "a list in [ ]", dict: "a table", int: "a whole number"}
# Long strings and comments are matched only to be passed over.
_HEADERS = re.compile(
    r"""^[ \t]*(?P<open>\[\[?)[ \t]*["']?(?P<name>[\w-]+)["']?[ \t]*(?P<next>[.\]])"""
    r'''|"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#[^\n]*''',
    re.MULTILINE | re.DOTALL,
)


def _checked(table: Any, kinds: dict[str, Any]) -> dict[str, Any]:
    """Return a table's values, with its action as steps, refusing unknown keys and values of the wrong kind."""
    if not isinstance(table, dict):
        raise VoicecmdError(f"expected a table; found {table!r}")
    for name, value in table.items():
        if name not in kinds:
            raise VoicecmdError(f"unknown key {name!r}; the keys here are {', '.join(kinds)}")
        if not isinstance(value, kinds[name]):
            raise VoicecmdError(f"{name} must be {_KINDS[kinds[name]]}")
    if "action" in table:
        return table | {"action": steps.from_data(table["action"])}
    return dict(table)


@contextlib.contextmanager
def _at(place: str) -> Iterator[None]:
    """Begin the message of any error with a place in the file."""
    try:
        yield
    except VoicecmdError as error:
        raise VoicecmdError(f"{place}: {error}") from None


def _comments_start(text: str, header: int) -> int:
    """Return where the comment lines that stand right above a header begin."""
    start = header
    while start:
        above = text.rfind("\n", 0, start - 1) + 1
        if not text[above:start].lstrip().startswith("#"):
            break
        start = above
    return start


class _Block(NamedTuple):
    """A command's text with its comments, and the line of its `[[command]]`."""

    line: int
    source: str


def _split(text: str) -> tuple[str, list[_Block]]:
    """Return the text that belongs to no command, and the commands' blocks."""
    starts = [0]
    lines: list[int | None] = [None]  # None for a stretch that is no command's.
    line = 1
    counted = 0
    for found in _HEADERS.finditer(text):
        is_command = found.groups() == ("[[", "command", "]")
        if is_command or found["name"] in _TOP:
            line += text.count("\n", counted, found.start())
            counted = found.start()
            starts.append(_comments_start(text, found.start()))
            lines.append(line if is_command else None)
    stretches = [text[start:end] for start, end in itertools.pairwise([*starts, len(text)])]
    header = "".join(stretch for at, stretch in zip(lines, stretches, strict=True) if at is None)
    return header, [_Block(at, stretch) for at, stretch in zip(lines, stretches, strict=True) if at is not None]


def _command(table: Any, block: _Block) -> Command:
    with _at(f"line {block.line}"):
        given = _checked(table, _COMMAND)
        given["phrase"] = phrases.tidy(given.get("phrase", ""))
        if not given["phrase"]:
            raise VoicecmdError("a command needs a phrase")
    given["also"] = tuple(phrases.tidy(str(other)) for other in given.get("also", ()))
    given["columns"] = tuple((sys.intern(name), str(value)) for name, value in given.get("columns", {}).items())
    return Command(**given, line=block.line, source=block.source)


def _line_of(text: str, pattern: str) -> str:
    """Return `line N, ` for the first line that begins with a pattern, or nothing."""
    found = re.search(rf"^[ \t]*{pattern}", text, re.MULTILINE)
    line = text.count("\n", 0, found.start()) + 1 if found else 0
    return f"line {line}, " if line else ""


def _group(name: str, table: Any, text: str) -> Group:
    with _at(_line_of(text, rf"""\[groups\.["']?{re.escape(name)}["']?\]""") + f"group {name}"):
        return Group(**_checked(table, _GROUP))


def _values(name: str, values: object) -> dict[str, str]:
    if not isinstance(values, list | dict):
        raise VoicecmdError(f"the list {name} must be {_KINDS[list]} or a table")
    pairs = values.items() if isinstance(values, dict) else zip(values, values, strict=True)
    listed = {phrases.tidy(str(said)): str(value) for said, value in pairs}
    if max(map(len, listed), default=0) > phrases.LONGEST:
        raise VoicecmdError(f"the list {name} has a phrase of over {phrases.LONGEST} characters")
    return listed


def _layout(table: dict[str, Any]) -> Layout:
    details = tuple(map(str, table.get("details", ())))
    aliases = tuple(map(str, table.get("aliases", ())))
    return Layout(table.get("name", ""), table.get("key", ""), details, aliases)


def loads(text: str) -> Vocabulary:
    """Read a vocabulary; its language is empty if the text names none."""
    header, blocks = _split(text)
    check_size(len(blocks))
    try:
        data = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise VoicecmdError(f"not valid TOML: {error}") from None
    if isinstance(version := data.get("version"), int) and version > VERSION:
        raise VoicecmdError(f"it is from a newer voicecmd (format {version}); upgrade to open it")
    tables = data.pop("command", [])
    if not isinstance(tables, list) or len(tables) != len(blocks):
        raise VoicecmdError("each command must begin with a line that reads [[command]]")
    with _at(_line_of(text, "action") + "the default action"):
        action = steps.from_data(data.pop("action", []))
    top = _checked(data, _TOP)
    vocabulary = Vocabulary(
        language=top.get("language", ""),
        commands=tuple(_command(table, block) for table, block in zip(tables, blocks, strict=True)),
        lists={name: _values(name, values) for name, values in top.get("lists", {}).items()},
        groups={name: _group(name, group, text) for name, group in top.get("groups", {}).items()},
        controls=_checked(top.get("controls", {}), dict.fromkeys(controls.NAMES, str)),
        action=action,
        confirm=top.get("confirm", False),
        chain=top.get("chain", False),
        plain_lists=tuple(map(str, top.get("plain_lists", ()))),
        layout=_layout(_checked(top.get("table", {}), _TABLE)),
        source=header,
    )
    return _from_format_1(vocabulary) if top.get("version", 1) == 1 else vocabulary


def _from_format_1(vocabulary: Vocabulary) -> Vocabulary:
    """Mark as plain whatever holds brackets or bars. No text changes, so approvals and takes still apply."""
    commands = tuple(
        dataclasses.replace(command, plain=True)
        if any(map(syntax.has_brackets, (command.phrase, *command.phrasings)))
        else command
        for command in vocabulary.commands
    )
    plain_lists = tuple(name for name, entries in vocabulary.lists.items() if any(map(syntax.has_marks, entries)))
    return dataclasses.replace(vocabulary, commands=commands, plain_lists=plain_lists)


def _changed(values: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    """Return, as TOML data, the values that differ from their defaults."""
    data = {name: value for name, value in values.items() if value != defaults.get(name)}
    if "action" in data:
        action = steps.to_data(data["action"])
        data["action"] = action[0] if len(action) == 1 else action
    return data | {name: kind(data[name]) for name, kind in _TOML_KINDS.items() if name in data}


_COMMAND_DEFAULTS = {field.name: field.default for field in dataclasses.fields(Command)}


def _command_data(command: Command) -> dict[str, Any]:
    return _changed({name: getattr(command, name) for name in _COMMAND}, _COMMAND_DEFAULTS)


def _header_data(vocabulary: Vocabulary) -> dict[str, Any]:
    values = {
        "language": vocabulary.language,
        "action": vocabulary.action,
        "confirm": vocabulary.confirm,
        "chain": vocabulary.chain,
        "plain_lists": list(vocabulary.plain_lists),
        "table": _changed(vocabulary.layout._asdict(), Layout._field_defaults),
        "controls": dict(vocabulary.controls),
        "lists": {n: list(v) if list(v) == list(v.values()) else dict(v) for n, v in vocabulary.lists.items()},
        "groups": {name: _changed(group._asdict(), Group._field_defaults) for name, group in vocabulary.groups.items()},
    }
    return _changed({name: value for name, value in values.items() if value or name == "language"}, {})


_CONTROLS = {chr(code): f"\\u{code:04x}" for code in [*range(32), 127]}
_ESCAPES = str.maketrans(_CONTROLS | {"\t": "\\t", "\n": "\\n", '"': '\\"', "\\": "\\\\"})
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def _inline(value: Any) -> str:
    """Write a value on one line. TOML Kit takes a millisecond for a command, too long for thousands of new ones."""
    if isinstance(value, dict):
        return "{ " + ", ".join(_pairs(value)) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return f'"{value.translate(_ESCAPES)}"' if isinstance(value, str) else str(value).lower()


def _pairs(data: dict[str, Any]) -> list[str]:
    return [
        f"{name if _BARE_KEY.fullmatch(name) else _inline(name)} = {_inline(value)}" for name, value in data.items()
    ]


def _update(table: MutableMapping[str, Any], old: dict[str, Any], new: dict[str, Any]) -> None:
    """Change a TOML Kit table from its `old` data to the `new`, touching only what differs."""
    import tomlkit

    for name in old.keys() - new.keys():
        del table[name]
    for name, value in new.items():
        if value == old.get(name):
            continue
        section = isinstance(table, tomlkit.TOMLDocument) and _TOP.get(name) is dict
        if isinstance(value, dict) and name != "action" and (section or isinstance(table.get(name), dict)):
            _update(table.setdefault(name, tomlkit.table()), old.get(name, {}), value)
        else:
            table[name] = tomlkit.value(_inline(value))


@functools.lru_cache(maxsize=250_000)
def _written(source: str) -> Command:
    return _command(tomllib.loads(source)["command"][0], _Block(0, source))


def _block(command: Command) -> str:
    """Return a command's text: as it was written, but for the values that have changed."""
    if not command.source:
        return "\n".join(["[[command]]", *_pairs(_command_data(command))])
    if (written := _written(command.source)) == command:
        return command.source
    import tomlkit

    document: Any = tomlkit.parse(command.source.rstrip() + "\n")
    _update(document["command"][0], _command_data(written), _command_data(command))
    return tomlkit.dumps(document)


def dumps(vocabulary: Vocabulary) -> str:
    """Return a vocabulary's text in the newest format, keeping the comments and layout of its source."""
    import tomlkit

    source = vocabulary.source or f"version = {VERSION}\n"
    header = tomlkit.parse(source.rstrip() + "\n")
    written = {name: value for name, value in _header_data(loads(source)).items() if name in header}
    _update(header, written, _header_data(vocabulary))
    header["version"] = VERSION
    return "\n\n".join(block.strip() for block in [tomlkit.dumps(header), *map(_block, vocabulary.commands)]) + "\n"
