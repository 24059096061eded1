"""What is said for each row of a table: its names, followed by whatever tells it from other rows of that name."""

import dataclasses
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from voicecmd.vocabulary import phrases, syntax
from voicecmd.vocabulary.commands import Command, Layout, Vocabulary

_ALIAS_SEPARATOR = re.compile(r"\s*[;,|]\s*")
_UNIT_IN_HEADING = re.compile(r".*\((\w+|%)\)")


def name_of(command: Command, layout: Layout) -> str:
    """Return a row's name, without the details that its phrase may add."""
    return dict(command.columns).get(layout.name) or command.phrase


def _names(command: Command, layout: Layout) -> list[str]:
    cells = dict(command.columns)
    aliases = [alias for column in layout.aliases for alias in _ALIAS_SEPARATOR.split(cells.get(column, ""))]
    names = [name_of(command, layout), *(alias for alias in aliases if re.search(r"\w", alias))]
    return list({phrases.key(name): name for name in reversed(names)}.values())[::-1]


def _said(column: str, cell: str) -> str:
    """Return a cell as it is said: 5 under the heading "Strength (mg)" is 5 mg."""
    unit = _UNIT_IN_HEADING.fullmatch(column)
    return f"{cell} {unit[1]}" if unit and re.fullmatch(r"[\d.,]+", cell) else cell


def _details(command: Command, name: str, columns: Sequence[str]) -> tuple[str, ...]:
    """Return what these columns add to a name."""
    cells = dict(command.columns)
    in_name = f" {phrases.key(name)} "
    said = (_said(column, cells.get(column, "")) for column in columns)
    return tuple(cell for cell in said if cell and f" {phrases.key(cell)} " not in in_name)


def _is_derived(text: str, command: Command, layout: Layout) -> bool:
    """Tell whether a phrasing is one of a row's names followed only by its cells, and so not the user's own."""
    cells = sorted((_said(column, cell) for column, cell in command.columns if cell), key=len, reverse=True)
    for name in _names(command, layout):
        rest = f"{text} ".removeprefix(f"{name} ")
        if len(rest) <= len(text):
            for cell in cells:
                rest = f" {rest}".replace(f" {cell} ", " ", 1)[1:]
            if not rest:
                return True
    return False


def bare(command: Command, layout: Layout) -> Command:
    """Return a row without the phrasings that `named` gave it."""
    if not command.columns:
        return command
    phrase = name_of(command, layout) if _is_derived(command.phrase, command, layout) else command.phrase
    also = tuple(text for text in command.also if not _is_derived(text, command, layout))
    return dataclasses.replace(command, phrase=phrase, also=also)


def telling_columns(namesakes: Sequence[Command], layout: Layout) -> list[str]:
    """Return the layout's details, followed by any other columns that are needed to tell these rows apart."""
    chosen = list(layout.details)
    if len(namesakes) == 1:
        return chosen
    rows = [dict(command.columns) for command in namesakes]

    def distinct(columns: list[str]) -> int:
        said = [tuple(phrases.key(row[column]) for column in columns if row.get(column)) for row in rows]
        starts = Counter(cells[:length] for cells in said for length in range(len(cells) + 1))
        return sum(1 for cells in said if starts[cells] == 1) + len(set(said))

    def is_code(column: str) -> bool:
        return any(re.fullmatch(r"\S*\d\S*", row.get(column, "")) for row in rows)

    # Words are easier to say than codes and prices.
    for column in sorted(dict.fromkeys(column for row in rows for column in row), key=is_code):
        if column not in chosen and distinct([*chosen, column]) > distinct(chosen):
            chosen.append(column)
    return chosen


def _phrasings(name_of_each: Sequence[str], namesakes: Sequence[Command], layout: Layout) -> list[list[str]]:
    """Return, for each row that shares a name, the shortest phrasing that is its alone, and then the fuller ones."""
    columns = telling_columns(namesakes, layout)
    details = [_details(command, name, columns) for name, command in zip(name_of_each, namesakes, strict=True)]
    keys = [tuple(map(phrases.key, cells)) for cells in details]
    starts = Counter(key[:length] for key in keys for length in range(len(key) + 1))

    found = []
    for name, command, cells, key in zip(name_of_each, namesakes, details, keys, strict=True):
        shortest = next((length for length in range(len(key)) if starts[key[:length]] == 1), len(key))
        declared = _details(command, name, layout.details)
        endings = [cells[:length] for length in range(shortest, max(shortest, len(declared)) + 1)]
        if shortest <= len(declared):  # Also in the table's own order, as in "Cefixime tablet 100 mg".
            endings.append(
                _details(command, name, [column for column, _ in command.columns if column in layout.details])
            )
        found.append([" ".join((name, *ending))[: phrases.LONGEST].strip() for ending in endings])
    return found


def named(commands: Sequence[Command], layout: Layout, changed: Collection[int]) -> list[Command]:
    """Give phrasings to the rows at the indices `changed`, which are `bare`, and to those that share their names."""
    sharing: dict[str, list[tuple[int, str]]] = defaultdict(list)
    keys_of: dict[int, list[str]] = defaultdict(list)
    for index, command in enumerate(commands):
        if command.columns and not (syntax.has_marks(command.phrase) and not command.plain):
            for name in _names(command, layout):
                sharing[phrases.key(name)].append((index, name))
                keys_of[index].append(phrases.key(name))
    affected = {index for key in {key for index in changed for key in keys_of[index]} for index, _ in sharing[key]}

    phrasings: dict[tuple[int, str], list[str]] = {}
    for key in {key for index in affected for key in keys_of[index]}:
        indices, names = zip(*sharing[key], strict=True)
        for index, texts in zip(
            indices, _phrasings(names, [commands[index] for index in indices], layout), strict=True
        ):
            phrasings[index, key] = texts

    result = list(commands)
    for index in affected:
        row = commands[index] if index in changed else bare(commands[index], layout)
        result[index] = _with_phrasings(row, [text for key in keys_of[index] for text in phrasings[index, key]], layout)
    return result


def _with_phrasings(row: Command, texts: list[str], layout: Layout) -> Command:
    name = name_of(row, layout)
    if set(texts) == {name}:
        return row
    if row.phrase != name:  # The user has chosen another phrase, which stands for the row's own name.
        return dataclasses.replace(row, also=tuple(dict.fromkeys([*row.also, *texts[1:]])), plain=_is_plain(row, texts))
    phrase, *also = dict.fromkeys([*texts, *row.also])
    columns = tuple(({layout.name: name} | dict(row.columns)).items())
    return dataclasses.replace(row, phrase=phrase, also=tuple(also), columns=columns, plain=_is_plain(row, texts))


def _is_plain(row: Command, texts: list[str]) -> bool:
    return row.plain or any(map(syntax.has_marks, texts))


def with_cell(vocabulary: Vocabulary, index: int, column: str, cell: str) -> Vocabulary:
    """Return a vocabulary with one cell changed, and with the phrasings that follow from it."""
    layout = vocabulary.layout
    commands = list(vocabulary.commands)
    old = commands[index]
    row = bare(old, layout) if layout.name else old
    if column == layout.name and cell and row.phrase == name_of(row, layout):
        row = dataclasses.replace(row, phrase=cell, plain=_is_plain(row, [cell]))
    commands[index] = dataclasses.replace(row, columns=tuple((dict(row.columns) | {column: cell}).items()))
    return dataclasses.replace(
        vocabulary, commands=tuple(named(commands, layout, {index}) if layout.name else commands)
    )
