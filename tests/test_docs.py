"""The manual's examples run, its links lead somewhere, and the Russian interface is complete."""

import dataclasses
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

from PyQt6.QtCore import QTranslator

from tests import speech
from voicecmd import Recognizer, Settings
from voicecmd.vocabulary import steps, toml_format

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_python_examples_print_what_they_claim(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    code = "\n".join(re.findall(r"```python\n(.*?)```", page("python.md"), re.DOTALL))
    for text in set(re.findall(r'"([\w ]+)\.wav"', code)):
        speech.save(f"{text}.wav", speech.clip(text))
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print.*  # (.*)", code)


def test_the_vocabulary_example_loads_and_every_step_and_setting_is_described():
    vocabulary = toml_format.loads(re.search(r"```toml\n(.*?)```", page("vocabulary.md"), re.DOTALL)[1])
    assert vocabulary.commands and not Recognizer(vocabulary).problems
    assert set(re.findall(r"^\| `\{ (\w+) =", page("actions.md"), re.MULTILINE)) == set(steps.KINDS)
    assert {field.name for field in dataclasses.fields(Settings)} <= set(re.findall(r"`(\w+)`", page("app.md")))


def test_links_lead_somewhere():
    for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for target, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", path.read_text(encoding="utf-8")):
            linked = path.parent / target if target else path
            assert linked.exists(), f"{path.name} links to {target}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8").lower(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_every_text_of_the_interface_is_translated(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "PyQt6.lupdate.pylupdate", ROOT / "voicecmd/gui", "--ts", tmp_path / "all.ts"],
        check=True,
    )
    russian = QTranslator()
    assert russian.load(str(ROOT / "assets/voicecmd_ru.qm"))
    texts = [
        (c.findtext("name"), s.text)
        for c in ElementTree.parse(tmp_path / "all.ts").iter("context")
        for s in c.iter("source")
    ]
    assert len(texts) > 200
    for context, text in texts:
        translated = russian.translate(context.encode(), text.encode())
        assert translated and re.findall(r"\{\w*\}", translated) == re.findall(r"\{\w*\}", text), text
