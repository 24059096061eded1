"""Importing lists, tables and workbooks as people keep them, and exporting them again."""

import csv
import dataclasses
import datetime
import re
import zipfile

import openpyxl
import pytest

from voicecmd import Command, Vocabulary, VoicecmdError
from voicecmd.vocabulary import checking, files, toml_format
from voicecmd.vocabulary.steps import Step
from voicecmd.vocabulary.tables import cell_formats, exporting, importing, naming, table
from voicecmd.vocabulary.tables.importing import Choices

CLEAN = (Command("café, noir", columns=(("code", "1"),)), Command("ёж", columns=(("code", "2"),)))
STOCK = """Generic,Brand,Form,Strength,Code
warfarin,Coumadin,tablet,1 mg,001
warfarin,Coumadin,tablet,5 mg,002
warfarin,Marevan,syrup,5 mg,003
aspirin,Disprin,tablet,75 mg,004
"""


@pytest.fixture
def imported(tmp_path):
    """Import CSV text into a vocabulary, by way of its saved form; return the result and the account."""

    def merge(text, into=None, name="list.csv", **choices):
        (path := tmp_path / name).write_text(text, encoding="utf-8")
        merged, account = importing.merge(
            into or Vocabulary("en-us"), table.of(files.read_sheet(path)), Choices(**choices)
        )
        return toml_format.loads(toml_format.dumps(merged)), account

    return merge


def codes(vocabulary, said):
    """Return the codes that a text stands for; those that it only offers end in a question mark."""
    found = vocabulary.lookup(said)
    return [dict(vocabulary.commands[index].columns)["code"] + ("?" if match.partial else "") for index, match in found]


def workbook(path, rows, formats=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for place, number_format in dict(formats).items():
        book.active[place].number_format = number_format
    book.save(path)
    return book


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", 'name,code\n"café, noir",1\nёж,2\n'.encode()),
        ("a.csv", "\ufeffName;Code\r\ncafé, noir;1\r\nёж;2\r\n".encode()),
        ("a.csv", 'sep=;\nNAME;CODE\n\n café,  noir ;="1"\n;\nе\u0308ж;2\nName;Code\nЁЖ;2\n'.encode()),
        ("a.csv", '```csv\nname,code\n"café, noir",1\nёж,2\nTotal,\n```\n'.encode()),
        ("a.tsv", "Stock list, 2026\t\n\ncode\tname\n1\tcafe\u0301, noir\n2\tёж".encode()),
        ("a.txt", 'name\tcode\r\n"café, noir"\t1\r\nёж\t2\r\n'.encode("utf-16")),
    ],
)
def test_tables_as_people_save_them(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert files.load(tmp_path / name, "ru").commands == CLEAN


def test_a_list_a_csv_and_a_workbook_agree(tmp_path):
    names = ["Smith, John", "Blue {Live}", "Doe, Jane"]
    (tmp_path / "a.txt").write_text("\n".join(names))
    (tmp_path / "a.csv").write_text("\n".join(["Name", *names]))
    (tmp_path / "b.csv").write_text("\n".join(f'"{name}"' for name in names))
    workbook(tmp_path / "a.xlsm", [["Name"], *([name] for name in names)])
    for path in tmp_path.glob("[ab].*"):
        assert files.load(path, "en-us") == Vocabulary.of(names, "en-us"), path


def test_a_plain_list_and_its_encoding(tmp_path):
    (path := tmp_path / "list.txt").write_bytes("да\r\n\r\n  нет \r\nДА\r\n".encode("cp1251"))
    with pytest.raises(VoicecmdError, match="--encoding"):
        files.load(path, "ru")
    assert [(c.phrase, c.line) for c in files.load(path, "ru", encoding="cp1251").commands] == [("да", 1), ("нет", 3)]


def test_rows_that_share_a_name_are_told_apart_by_their_details(imported):
    stock, account = imported(STOCK, typed="Code")
    assert [c.phrase for c in stock.commands] == [
        "warfarin 1 mg",
        "warfarin 5 mg tablet",
        "warfarin 5 mg syrup",
        "aspirin",
    ]
    assert (account.read, account.added) == (4, 4)
    assert codes(stock, "warfarin") == ["001?", "002?", "003?"]
    assert codes(stock, "warfarin five milligrams") == ["002?", "003?"]
    assert codes(stock, "warfarin one milligram") == codes(stock, "warfarin tablet 1 mg") == ["001"]
    assert codes(stock, "coumadin") == ["001?", "002?"]
    assert codes(stock, "coumadin five milligrams") == ["002"] and codes(stock, "marevan") == ["003"]
    assert codes(stock, "aspirin") == codes(stock, "aspirin seventy five milligrams") == ["004"]
    assert codes(stock, "aspirin 300 mg") == []


def test_any_column_can_tell_rows_apart_or_name_them(imported):
    towns, _ = imported(
        "name,code,state,nickname\nSalem,1,Oregon,Cherry City\nSalem,2,Ohio,\nTea,3,,\nTea,4,Utah,\n", aliases=["4"]
    )
    assert [codes(towns, said) for said in ("salem", "salem ohio", "cherry city")] == [["1?", "2?"], ["2"], ["1"]]
    assert codes(towns, "tea") == ["3?", "4?"]  # An empty cell does not make the bare name its row's.


def test_importing_again_updates_each_row_and_keeps_the_users_own_work(imported):
    stock, _ = imported(STOCK, typed="code")
    mine = dataclasses.replace(stock.commands[3], sounds_like="ass prin", also=(*stock.commands[3].also, "pain pill"))
    stock = dataclasses.replace(stock, commands=(*stock.commands[:3], mine))
    again, account = imported(STOCK, stock)
    assert (again, account.unchanged) == (stock, 4)

    newer = "Generic,Strength,Form,Code,Group\nwarfarin,5 mg,syrup,903,blood\naspirin,300 mg,tablet,005,\n"
    updated, account = imported(newer, stock)
    assert (account.added, account.changed) == (1, 1)
    assert (codes(updated, "marevan"), updated.commands[2].group) == (["903"], "blood")
    assert codes(updated, "aspirin") == ["004?", "005?"] and codes(updated, "pain pill") == ["004"]
    assert updated.action_of(updated.commands[4]) == (Step("type", ("{code}",)),)


def test_a_key_column_finds_a_renamed_row_and_must_be_unique(imported):
    stock, _ = imported(STOCK, key="code")
    renamed, account = imported(STOCK.replace("aspirin,Disprin", "salicylate,Aspro"), stock)
    assert (account.added, account.changed, codes(renamed, "aspro"), codes(renamed, "disprin")) == (0, 1, ["004"], [])
    with pytest.raises(VoicecmdError, match="lines 2 and 3 both have the code 001"):
        imported(STOCK.replace("002", "001"), stock)


def test_a_plain_list_leaves_known_rows_as_they_are(imported):
    stock, _ = imported(STOCK, typed="code")
    merged, account = imported("Aspirin\nwarfarin 1 mg\nnext line\n", stock, "list.txt")
    assert merged.commands[:4] == stock.commands and (account.added, account.unchanged) == (1, 2)
    assert merged.action_of(merged.commands[4]) == (Step("type", ("{phrase}",)),)


def test_editing_a_cell_changes_what_is_said(imported):
    stock = naming.with_cell(imported(STOCK)[0], 0, "strength", "2 mg")
    assert (codes(stock, "coumadin 2 mg"), codes(stock, "warfarin 1 mg")) == (["001"], [])


def test_the_account_holds_every_row(imported):
    stock, account = imported(f"Stock\nname,code\ntea,1\ntea,1\n,2\n{'x' * 201},3\nmilk,\n", typed="code")
    assert (account.read, account.added) == (6, 2)
    assert account.lines() == [
        "line 1: skipped: above the headings",
        "line 5: skipped: it has no name",
        "line 6: skipped: a phrase holds at most 200 characters; found 201",
        "line 4: merged: an exact repeat of an earlier row",
        "line 7: it has no code to type",
    ]
    assert list(map(stock.missing_column, stock.commands)) == ["", "code"]
    assert "'milk' has no code" in checking.problems(stock)[0]


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (42, "00000", "00042"),
        (2.675, "0.00", "2.68"),
        (0.1 + 0.2, "General", "0.3"),
        (4006381333931, "General", "4006381333931"),
        (1234567.5, "#,##0.00", "1,234,567.50"),
        (-5, "#,##0_);[Red](#,##0)", "(5)"),
        (0.125, "0.0%", "12.5%"),
        (0.5, '0.## "mg"', "0.5 mg"),
        (12345678, "0000-0000-00", "0012-3456-78"),
        (9.9, "[$€-407] 0.00", "€ 9.90"),
        (5551234, "[<=9999999]###-####;(###) ###-####", "555-1234"),
        (datetime.datetime(2031, 3, 4), "dd.mm.yy", "04.03.31"),
        (datetime.datetime(2031, 3, 4), "mm-dd-yy", "2031-03-04"),
        (datetime.datetime(2031, 3, 4, 15, 7), "d mmm yyyy h:mm AM/PM", "4 Mar 2031 3:07 PM"),
    ],
)
def test_a_cell_reads_as_the_sheet_shows_it(value, number_format, text):
    assert cell_formats.shown(value, number_format) == text


def test_a_workbooks_unreadable_cells_are_reported_and_its_merged_ones_repeated(tmp_path):
    rows = [["Code", "Item"], [7, "tea"], [8], ["=A2+1", "milk"], ["#N/A", "salt"], [0.5, "rice"]]
    book = workbook(path := tmp_path / "a.xlsx", rows, {"A2": "000", "A6": "# ?/?"})
    book.active.merge_cells("B2:B3")
    book.save(path)
    sheet = files.read_sheet(path)
    assert [row.cells for row in sheet.rows[1:]] == [
        ["007", "tea"],
        ["8", "tea"],
        ["", "milk"],
        ["", "salt"],
        ["", "rice"],
    ]
    causes = [(line, re.search("formula|#N/A|format", text)[0]) for line, text in sheet.remarks]
    assert causes == [(4, "formula"), (5, "#N/A"), (6, "format")]


def test_the_active_sheet_is_read_unless_another_is_chosen(tmp_path):
    book = workbook(path := tmp_path / "a.xlsx", [["old"], ["older"], ["oldest"]])
    book.copy_worksheet(book.active).title = "Now"
    book["Now"].delete_rows(3)
    book.create_sheet("Cover").append(["Exported in May"])
    book.active = 2
    book.save(path)
    assert files.read_sheet(path).name == "Sheet"
    book.active = 1
    book.save(path)
    assert (files.read_sheet(path).name, len(files.read_sheet(path, sheet="sheet").rows)) == ("Now", 3)
    with pytest.raises(VoicecmdError, match="The sheets are: Sheet, Now"):
        files.read_sheet(path, sheet="Then")


def test_a_workbook_that_understates_its_size_is_read_whole(tmp_path):
    workbook(tmp_path / "a.xlsx", [["name", "code"], ["café, noir", 1], ["ёж", 2]])
    with zipfile.ZipFile(tmp_path / "a.xlsx") as source, zipfile.ZipFile(tmp_path / "b.xlsx", "w") as copy:
        assert b'ref="A1:B3"' in source.read("xl/worksheets/sheet1.xml")
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(b'ref="A1:B3"', b'ref="A1:A2"'))
    assert files.load(tmp_path / "b.xlsx", "ru").commands == CLEAN


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", 'name,code\ntea,1\n"3 inch nail,2\nbolt,3\n', "line 3: a quotation mark"),
        ("a.csv", 'name,code\n"3 inch nail,2\nbolt 1/2",3\n', "line 2: a quotation mark"),
        ("a.csv", "name,code\ntea,1\nDoe, Jane,2\nsalt,3\n", "line 3 has more cells"),
        ("a.csv", "ref,what\n1,tea\n", r"--column.*ref, what"),
        ("a.xls", "", "Excel 97"),
        ("a.ods", "", "OpenDocument"),
        ("a.xlsx", "name", "not a readable XLSX"),
        ("a.talon", "go", "Talon"),
        ("a.txt", "#JSGF V1.0;\ngrammar lights;\npublic <lights> = on | off;\n", "JSGF"),
        ("a.txt", "list: user.places\n-\nhome: /home\n", "Talon"),
        ("a.txt", "# keys\nyank: press ctrl+c\nshout: type HELLO\n", "Numen"),
        ("a.txt", "language: en\nintents:\n  Light:\n    - turn on\n", "YAML"),
        ("a.txt", '{\n "commands": [\n  "on",\n  "off"\n ]\n}\n', "JSON"),
        ("a.txt", "[Lights]\nstate = (on | off)\nroom = hall\n", "INI"),
    ],
)
def test_what_cannot_be_read_rightly_is_refused_with_its_cause(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(VoicecmdError, match=cause):
        files.load(tmp_path / name, "en-us")


@pytest.mark.parametrize(
    "text", ["Alien: Covenant\nDune: Part Two", "- milk\n- eggs", "E = MC2\nRed\nBlue", "Stop; Go"]
)
def test_titles_are_not_taken_for_another_programs_syntax(imported, text):
    assert [command.phrase for command in imported(text, name="a.txt")[0].commands] == text.splitlines()


def test_a_plain_lists_alternatives_are_read_unless_declined(imported):
    text = "[lower;drop] gear [now;]\n(open|close) hatch\nlights on; lights\nSmile :(\n"
    vocabulary, _ = imported(text, name="a.txt")
    found = [
        vocabulary.lookup(said)[0][0] for said in ("drop gear", "lower gear now", "close hatch", "lights", "smile")
    ]
    assert found == [0, 0, 1, 2, 3]
    assert not imported(text, name="a.txt", alternatives=False)[0].lookup("drop gear")


def test_export_keeps_formulas_as_text_and_imports_again(tmp_path):
    sums = Command("=1+1", ("-x", "y"), "two", "sums", columns=(("note", "@home"),))
    vocabulary = Vocabulary("en-us", (sums, Command("(go|run)", ("(a|b) c",), columns=(("note", ""),))))
    exporting.export(vocabulary, path := tmp_path / "out.csv")
    assert list(csv.reader(path.read_text("utf-8-sig").splitlines()))[1][:5] == [
        "'=1+1",
        "'-x | y",
        "two",
        "sums",
        "'@home",
    ]
    assert files.load(path, "en-us") == vocabulary


def test_an_exported_table_imports_as_it_was(imported, tmp_path):
    stock, _ = imported(STOCK, typed="code")
    exporting.export(stock, path := tmp_path / "out.csv")
    assert (
        imported(path.read_text("utf-8-sig"), typed="code")[0]
        == imported(path.read_text("utf-8-sig"), stock)[0]
        == stock
    )
