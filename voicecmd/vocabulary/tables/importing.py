"""Merging a table's rows into a vocabulary, with an account of what became of each."""

import dataclasses
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass

from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import phrases, steps, syntax
from voicecmd.vocabulary.commands import Command, Layout, Vocabulary
from voicecmd.vocabulary.steps import Step
from voicecmd.vocabulary.tables import foreign, naming
from voicecmd.vocabulary.tables.sheets import Remark, Row
from voicecmd.vocabulary.tables.table import FIELDS, MOST_DETAILS, PHRASE, Table


@dataclass(frozen=True)
class Choices:
    """How to import a table. Columns go by heading or number, and None leaves the choice to be guessed.

    Attributes:
        typed: the column that new commands type, or "" for none. By default they follow the vocabulary's action,
            or type their phrase if it has none or the table lacks the columns that it needs.
        key: the column that identifies a row when the table is imported again; "" for its name and details.
        details: the columns that are said after the name.
        aliases: the columns that hold other names.
        alternatives: whether `[a;b]` and `(a|b)` in a plain list are alternatives.
    """

    typed: str | None = None
    key: str | None = None
    details: Sequence[str] | None = None
    aliases: Sequence[str] | None = None
    alternatives: bool = True


@dataclass(frozen=True)
class Account:
    """What an import did. `read` is the sum of `added`, `changed`, `unchanged`, `repeats` and `skipped`.

    `places` holds, for each row that was kept, its command's index in the new vocabulary.
    """

    sheet: str
    other_sheets: tuple[str, ...]
    added: int
    changed: int
    unchanged: int
    repeats: tuple[Remark, ...]
    skipped: tuple[Remark, ...]
    remarks: tuple[Remark, ...]
    places: tuple[int, ...]

    @property
    def read(self) -> int:
        """The number of rows that hold anything, but for the headings."""
        return self.added + self.changed + self.unchanged + len(self.repeats) + len(self.skipped)

    def lines(self) -> list[str]:
        """Return what was merged, skipped or is worth knowing, with lines of one cause on one line."""
        causes = defaultdict(list)
        for verdict, remarks in (("skipped: ", self.skipped), ("merged: ", self.repeats), ("", self.remarks)):
            for line, text in remarks:
                causes[verdict + text].append(str(line))
        return [f"{'line' if len(at) == 1 else 'lines'} {', '.join(at)}: {cause}" for cause, at in causes.items()]


def layout_of(table: Table, choices: Choices, earlier: Layout) -> Layout:
    """Return the columns' roles: as chosen, or else as in the last import of such a table, or else as guessed."""
    if earlier.name in table.columns and earlier.name != table.name:
        earlier = Layout()

    def columns(chosen: Sequence[str] | None, usual: tuple[str, ...], likely: tuple[str, ...]) -> tuple[str, ...]:
        if chosen is not None:
            return tuple(dict.fromkeys(table.column(one) for one in chosen if one))
        return usual if earlier.name == table.name else usual or likely

    details = columns(choices.details, earlier.details, table.likely_details())
    if len(details) > MOST_DETAILS:
        raise VoicecmdError(f"at most {MOST_DETAILS} columns are said after a name")
    if choices.key is None:
        key = earlier.key if earlier.key in table.columns else ""
    else:
        key = choices.key and table.column(choices.key)
    aliases = columns(choices.aliases, earlier.aliases, table.likely_aliases())
    return Layout(earlier.name or table.name, key, details, aliases)


def merge(vocabulary: Vocabulary, table: Table, choices: Choices) -> tuple[Vocabulary, Account]:
    """Add a table's new rows and refresh the known ones, whose pronunciations and actions stay. Nothing is removed."""
    layout = layout_of(table, choices, vocabulary.layout)
    typed = _typed_column(vocabulary, table, choices)
    rows, repeats, skipped = _commands(table, _name_columns(table, layout, typed))
    remarks = list(table.sheet.remarks)
    if choices.alternatives and table.sheet.is_list and foreign.has_alternatives([row.phrase for row in rows]):
        written = rows
        rows = [foreign.with_alternatives(row) for row in written]
        remarks += [
            Remark(old.line, "read as alternatives") for old, new in zip(written, rows, strict=True) if old != new
        ]
    if typed in table.columns and typed != table.name:
        remarks += [Remark(row.line, f"it has no {typed} to type") for row in rows if not dict(row.columns)[typed]]

    action = (Step("type", (f"{{{typed}}}",)),) if typed else None
    if action and not vocabulary.commands:
        vocabulary = dataclasses.replace(vocabulary, action=action)
    own_action = None if action == vocabulary.action else action

    earlier = vocabulary.layout if vocabulary.layout.name else layout
    known = _pair(vocabulary.commands, rows, earlier, layout)
    commands = list(vocabulary.commands)
    places = []
    for number, row in enumerate(rows):
        places.append(known.get(number, len(commands)))
        if number in known:
            commands[known[number]] = _refreshed(commands[known[number]], row, earlier, layout)
        else:
            commands.append(dataclasses.replace(row, action=own_action) if own_action else row)
    touched = {place for place, row in zip(places, rows, strict=True) if row.columns}
    commands = naming.named(commands, layout, touched)

    changed = sum(1 for index in known.values() if commands[index] != vocabulary.commands[index])
    account = Account(
        sheet=table.sheet.name,
        other_sheets=tuple(name for name in table.sheet.sheet_names if name != table.sheet.name),
        added=len(rows) - len(known),
        changed=changed,
        unchanged=len(known) - changed,
        repeats=tuple(repeats),
        skipped=tuple(sorted([*table.skipped, *skipped])),
        remarks=tuple(sorted(remarks)),
        places=tuple(places),
    )
    is_worth_keeping = any(layout.name in dict(commands[index].columns) for index in touched)
    kept_layout = layout if is_worth_keeping else vocabulary.layout
    return dataclasses.replace(vocabulary, commands=tuple(commands), layout=kept_layout), account


def _typed_column(vocabulary: Vocabulary, table: Table, choices: Choices) -> str:
    if choices.typed is None:
        needed = set(steps.names(vocabulary.action)) & set(vocabulary.column_names)
        return "" if vocabulary.action and needed <= set(table.columns) else PHRASE
    if choices.typed.casefold() in ("", PHRASE):
        return choices.typed.casefold()
    if (column := table.column(choices.typed)) in FIELDS:
        raise VoicecmdError(f"the column {column} cannot be typed; give it another heading")
    return column


def _name_columns(table: Table, layout: Layout, typed: str) -> list[str]:
    """Return the columns under which a row keeps its name, which is needless while the name is all its phrase."""
    needed = [layout.name] if layout != Layout(layout.name) and len(table.columns) > 1 else []
    return [*needed, typed] if typed == table.name != PHRASE else needed


def _commands(table: Table, name_columns: list[str]) -> tuple[list[Command], list[Remark], list[Remark]]:
    """Return a command for each row, the rows that repeat an earlier one exactly, and those that cannot be used."""
    commands = []
    repeats = []
    skipped = []
    seen: set[tuple[str, ...]] = set()
    place = table.columns.index(table.name)
    for row in table.rows:
        identity = phrases.key(row.cells[place]), *row.cells[:place], *row.cells[place + 1 :]
        if not row.cells[place]:
            skipped.append(Remark(row.line, "it has no name"))
        elif identity in seen:
            repeats.append(Remark(row.line, "an exact repeat of an earlier row"))
        else:
            seen.add(identity)
            try:
                commands.append(_command(table, row, name_columns))
            except VoicecmdError as error:
                skipped.append(Remark(row.line, str(error).removeprefix(f"line {row.line}: ")))
    return commands, repeats, skipped


def _command(table: Table, row: Row, name_columns: list[str]) -> Command:
    cells = dict(zip(table.columns, row.cells, strict=True))
    phrase = cells.pop(table.name)
    cells = dict.fromkeys(name_columns, phrase) | cells
    also = syntax.split_phrasings(cells.pop("also", ""))
    sounds_like = cells.pop("sounds_like", "")
    group = cells.pop("group", "")
    is_plain = not cells.pop("syntax", "") and any(map(syntax.has_marks, (phrase, sounds_like, *also)))
    return Command(phrase, also, sounds_like, group, columns=tuple(cells.items()), plain=is_plain, line=row.line)


def _refreshed(known: Command, row: Command, earlier: Layout, layout: Layout) -> Command:
    if not row.columns:  # From a plain list, which says nothing of the known row's name.
        also = tuple(dict.fromkeys(known.also + row.also))
        sounds_like = known.sounds_like or row.sounds_like
        return dataclasses.replace(known, also=also, sounds_like=sounds_like, group=row.group or known.group)
    old = naming.bare(known, earlier)
    is_renamed = old.phrase == naming.name_of(old, earlier) and phrases.key(old.phrase) != phrases.key(row.phrase)
    columns = dict(old.columns) | dict(row.columns)
    if phrases.key(old.phrase) == phrases.key(row.phrase) and layout.name in columns:
        columns[layout.name] = old.phrase  # A change of letter case alone is no new name.
    return dataclasses.replace(
        old,
        phrase=row.phrase if is_renamed else old.phrase,
        also=tuple(dict.fromkeys(old.also + row.also)),
        sounds_like=row.sounds_like if is_renamed else old.sounds_like or row.sounds_like,
        group=row.group or old.group,
        columns=tuple(columns.items()),
        plain=old.plain or (row.plain and (is_renamed or bool(row.also))),
    )


def _pair(commands: Sequence[Command], rows: Sequence[Command], earlier: Layout, layout: Layout) -> dict[int, int]:
    """Return, by the index of each row that is already known, the index of its command."""
    pairs = _pair_by_key(commands, rows, layout.key) if layout.key else {}
    rows_by_name = _grouped(
        (number for number in range(len(rows)) if number not in pairs), lambda number: phrases.key(rows[number].phrase)
    )
    keyless = (index for index, command in enumerate(commands) if not dict(command.columns).get(layout.key))
    commands_by_name = _grouped(keyless, lambda index: phrases.key(naming.name_of(commands[index], earlier)))
    by_phrase = _grouped(range(len(commands)), lambda index: phrases.key(commands[index].phrase))
    for name, numbers in rows_by_name.items():
        # A bare phrase, as from a plain list, finds the command that is already said so.
        indices = (commands_by_name if rows[numbers[0]].columns else by_phrase).get(name, [])
        if indices:
            pairs |= _pair_namesakes({i: commands[i] for i in indices}, {n: rows[n] for n in numbers}, layout)
    return pairs


def _pair_by_key(commands: Sequence[Command], rows: Sequence[Command], key: str) -> dict[int, int]:
    known = {dict(command.columns).get(key, ""): index for index, command in enumerate(commands)}
    pairs = {}
    for cell, numbers in _grouped(range(len(rows)), lambda number: dict(rows[number].columns).get(key, "")).items():
        if cell and len(numbers) > 1:
            lines = " and ".join(str(rows[number].line) for number in numbers[:2])
            raise VoicecmdError(f"lines {lines} both have the {key} {cell}, so that column cannot be the key")
        if cell and cell in known:
            pairs[numbers[0]] = known[str(cell)]
    return pairs


def _pair_namesakes(commands: dict[int, Command], rows: dict[int, Command], layout: Layout) -> dict[int, int]:
    """Pair commands and rows of one name, by ever fewer columns, wherever one of each agrees in them."""
    held = {column for command in commands.values() for column, _ in command.columns}
    every = [column for column, _ in next(iter(rows.values())).columns if column in held and column != layout.name]
    details = [column for column in layout.details if column in held]
    telling = [column for column in naming.telling_columns(list(rows.values()), layout) if column in held]
    pairs: dict[int, int] = {}
    for columns in ([*every, "group"], every, [*telling, "group"], telling, [*details, "group"], details):
        known = _by_cells(commands, commands.keys() - pairs.values(), columns)
        for cells, numbers in _by_cells(rows, rows.keys() - pairs.keys(), columns).items():
            if len(known.get(cells, ())) == 1 and len(numbers) == 1:
                pairs[numbers[0]] = known[cells][0]
    return pairs


def _by_cells(rows: dict[int, Command], indices: set[int], columns: Sequence[str]) -> dict[Hashable, list[int]]:
    return _grouped(indices, lambda index: _cells(rows[index], columns))


def _cells(command: Command, columns: Sequence[str]) -> tuple[str, ...]:
    """Return a row's cells in these columns, as compared: `5 MG` and `5mg` are one strength."""
    cells = dict(command.columns) | {"group": command.group}
    return tuple(cells.get(column, "").casefold().replace(" ", "") for column in columns)


def _grouped(indices: Iterable[int], key: Callable[[int], Hashable]) -> dict[Hashable, list[int]]:
    groups = defaultdict(list)
    for index in indices:
        groups[key(index)].append(index)
    return groups
