"""Settings: their checks, and each stored format."""

import json
import shutil
from pathlib import Path

import pytest

from voicecmd import Settings, VoicecmdError

STORED = Path(__file__).with_name("stored")


def test_a_part_of_the_front_end_that_is_set_by_itself_counts():
    assert Settings(distance="mfcc").front_end.distance == "mfcc"
    slides = Settings(preset="slides", order=14).front_end
    assert (slides.order, slides.spectrum, slides.frame_s) == (14, "burg", 0.045)


@pytest.mark.parametrize(("preset", "order"), [("slides", 20), ("custom", 10)])
def test_format_1_keeps_the_front_end_that_it_used(home, preset, order):
    stored = json.loads((STORED / "1/settings.json").read_text())
    home.mkdir()
    (home / "settings.json").write_text(json.dumps(stored | {"preset": preset}))
    settings = Settings.load()
    assert (settings.front_end.order, settings.pause_s, settings.display) == (order, 1.1, False)
    settings.save()
    assert Settings.load() == settings


def test_format_2_opens(home):
    home.mkdir()
    shutil.copy(STORED / "2/settings.json", home)
    settings = Settings.load()
    assert (settings.vocabularies, settings.switched_off) == (("desk-en", "spelling-en"), ("spelling-en",))
    assert (settings.sleep_after_s, settings.talk_key, settings.front_end.distance) == (300, "mouse8", "mfcc")


@pytest.mark.parametrize(
    "values", [{"order": 2.5}, {"pause_s": True}, {"pause_s": float("nan")}, {"distance": "far"}, {"recent": (1,)}]
)
def test_a_wrong_value_is_named(values):
    (name,) = values
    with pytest.raises(VoicecmdError, match=name):
        Settings(**values)
