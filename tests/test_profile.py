"""Profiles, settings and vocabularies on disk: checks, limits, and no loss under any fault."""

import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from tests import speech
from tests.speech import clip, room, said
from voicecmd import Profile, Recognizer, Settings, Vocabulary, VoicecmdError, enrol, teach
from voicecmd.profile import store
from voicecmd.profile.checks import Doubt
from voicecmd.profile.counts import Outcome
from voicecmd.profile.recordings import DeletedError
from voicecmd.profile.store import Recording
from voicecmd.vocabulary import files
from voicecmd.vocabulary.steps import describe

STORED = Path(__file__).parent / "stored"


def take(text="word", seed=0, length=8000):
    return Recording.of(store.TAKE, "en", text, np.random.default_rng(seed).uniform(-1, 1, length))


def texts(profile):
    return [recording.text for recording in profile.recordings()]


@pytest.mark.parametrize(
    ("samples", "doubts", "kept"),
    [
        (clip("banana"), [], 1),
        (room(), [Doubt.SILENT], 0),
        (speech.quiet(1), [Doubt.SILENT], 0),
        (speech.quiet(0.01), [Doubt.SILENT], 0),
        (clip("banana") / 50, [Doubt.QUIET], 1),
        (np.clip(20 * clip("banana"), -1, 1), [Doubt.CLIPPED], 1),
        (room(said("banana"), level=0.03), [Doubt.NOISY], 1),
        (room(said("ah")[1000:1600]), [Doubt.SHORT], 1),
    ],
)
def test_a_take_is_checked(samples, doubts, kept):
    assert [caution.doubt for caution in teach(Profile(), "en-us", [("banana", samples)])] == doubts
    assert len(Profile().recordings()) == kept


def test_takes_are_compared_with_siblings_and_other_commands():
    assert not teach(
        Profile(),
        "en-us",
        [("one", clip("open browser")), ("one", clip("open browser", pitch=60)), ("two", clip("save file"))],
    )
    assert [c[1:] for c in teach(Profile(), "en-us", [("three", clip("save file", pitch=55))])] == [
        (Doubt.ALIKE, "two")
    ]
    assert [c[1:] for c in teach(Profile(), "en-us", [("one", clip("kitchen sink"))])] == [(Doubt.UNLIKE, "one")]


def test_vowels_are_compared_and_a_list_run_twice_adds_nothing():
    assert not enrol(Profile(), "ru", speech.vowels("аиу")) + enrol(Profile(), "ru", speech.vowels("аиу"))
    assert len(Profile().recordings("ru")) == 3 and not Profile().recordings("en-us")
    assert [c[1:] for c in enrol(Profile(), "ru", [("о", clip("а", "ru", speed=95))])] == [(Doubt.ALIKE, "а")]


def test_corrections_are_bounded_spare_takes_and_undo_exactly(monkeypatch):
    monkeypatch.setattr(store, "CORRECTIONS", 5)
    profile = Profile()
    profile.change([take("a")])
    for number, text in enumerate("aaaaabcd"):
        before = profile.recordings()
        change = profile.learn("en-us", text, np.full(100, number / 10))
    assert [(r.kind, r.text) for r in profile.recordings()] == [
        ("take", "a"),
        *(("correction", text) for text in "aabcd"),
    ]
    change.undo()
    assert profile.recordings() == before


def test_reading_stores_nothing_and_recordings_are_private(home, tmp_path):
    list(Recognizer(Vocabulary.of(["go"], "en-us"), Profile()).recognize(clip("go")))
    assert not home.exists()
    Profile().change([take()])
    Profile().export(tmp_path / "copy")
    assert {path.stat().st_mode & 0o077 for path in (Profile().path, Profile().path.parent, tmp_path / "copy")} == {0}


def test_an_export_replaces_no_file_unasked_and_never_the_profile_itself(tmp_path):
    Profile().change([take()])
    (path := tmp_path / "book.xlsx").write_bytes(b"figures")
    with pytest.raises(VoicecmdError, match="already exists"):
        Profile().export(path)
    assert path.read_bytes() == b"figures"
    with pytest.raises(VoicecmdError, match="the profile itself"):
        Profile().export(Profile().path, overwrite=True)
    Profile().export(path, overwrite=True)
    assert Profile.create("copy", path).recordings() == [take()]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: b"a,b\n" * 99, lambda data: data[: len(data) // 2]])
def test_a_failed_import_leaves_nothing(tmp_path, damage):
    Profile().change([take(seed=seed) for seed in range(9)])
    Profile().export(path := tmp_path / "gift")
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(VoicecmdError, match="gift"):
        Profile.create("new", path)
    assert list(Profile().path.parent.iterdir()) == [Profile().path]


def test_listing_exporting_and_importing_hold_one_recording_at_a_time(tmp_path):
    Profile().change([take(seed=seed, length=160_000) for seed in range(40)])
    Profile().export(tmp_path / "warm")
    tracemalloc.start()
    Profile().export(tmp_path / "copy")
    assert Profile.create("copy", tmp_path / "copy").recordings() == Profile().recordings()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < Profile().path.stat().st_size / 8


def test_a_deleted_recording_never_comes_back_or_stands_for_a_new_one():
    profile = Profile()
    profile.change([take("old")])
    (old,) = profile.recordings()
    Profile().delete()
    Profile().change([take("new", seed=1)])
    assert profile.recordings() == [take("new", seed=1)] and profile.recordings()[0].id == old.id
    with pytest.raises(DeletedError):
        old.samples  # noqa: B018
    profile.relabel([old], "other")
    assert (profile.forget([old]), texts(profile)) == (0, ["new"])


def test_undo_does_not_bring_back_a_deleted_profile_and_does_nothing_twice():
    Profile().change([take("old")])
    change = Profile().change([take("new", seed=1)], Profile().recordings())
    change.undo()
    change.undo()
    assert texts(Profile()) == ["old"]
    Profile().delete()
    change.undo()
    assert not Profile().path.exists()


def test_takes_follow_a_renamed_command():
    profile = Profile()
    profile.change([take("Open"), take("open file", seed=1), take("open", seed=2)])
    held = profile.takes_of("en-us", "open")
    for passing in ("open file", "open files"):
        profile.relabel(held, passing)
    assert texts(profile) == ["open files", "open file", "open files"]
    assert np.array_equal(profile.recordings()[2].samples, take(seed=2).samples)


class Analysis:
    """Derives something from recordings through a profile's cache, and notes what it had to compute."""

    def __init__(self):
        self.computed = []

    def first_samples(self, recording):
        self.computed.append(recording.text)
        return {"start": recording.samples[:300].reshape(3, -1), "empty": np.zeros((0, 2)), "flag": np.array(True)}

    def each(self, source, version="1"):
        return source.derived.each("start", version, source.recordings(), self.first_samples)

    def joint(self, source):
        recordings = source.recordings()
        return source.derived.joint("all", "1", recordings, lambda: self.first_samples(recordings[-1]))


def stored_bytes(home):
    return b"".join(path.read_bytes() for path in (home / "profiles").iterdir())


def test_what_is_derived_is_computed_once_for_each_recording_and_version():
    analysis = Analysis()
    Profile().change([take("a"), take("b", seed=1)])
    fresh = analysis.each(Profile())
    np.testing.assert_equal(analysis.each(Profile()), fresh)
    Profile().change([take("c", seed=2)])
    analysis.each(Profile().rename("other"))
    analysis.each(Profile("other"), version="2")
    assert analysis.computed == list("abcabc")


def test_a_joint_result_belongs_to_one_set_of_recordings_and_a_selection_does_not_displace_it():
    analysis = Analysis()
    profile = Profile()
    profile.change([take("a"), take("b", seed=1)])
    for source in (profile, profile.select(profile.recordings()[:1]), profile):
        analysis.joint(source)
    profile.change([take("c", seed=2)])
    analysis.joint(profile)
    assert analysis.computed == list("bac")


@pytest.mark.parametrize("delete", [Profile.delete, lambda profile: profile.forget(profile.takes_of("en", "secret"))])
def test_what_was_derived_goes_with_its_recording(home, delete):
    profile = Profile()
    profile.change([take("kept"), secret := take("secret", seed=1)])
    Analysis().each(profile)
    Analysis().joint(profile)
    traces = (b"secret", secret.samples[:20].tobytes(), secret.read_pcm()[:40])
    assert all(trace in stored_bytes(home) for trace in traces)
    delete(profile)
    assert not any(trace in stored_bytes(home) for trace in traces)


def test_a_recording_that_is_deleted_while_it_is_analysed_leaves_nothing(home):
    profile = Profile()
    profile.change([take("secret"), take("secret", seed=1)])

    def analyse(recording):
        samples = recording.samples
        profile.forget(profile.recordings())
        return {"samples": samples}

    assert len(profile.derived.each("samples", "1", profile.recordings(), analyse)) == 1
    assert b"secret" not in stored_bytes(home)


@pytest.mark.parametrize("spoil", [lambda path: path.write_bytes(b"damaged" * 999), lambda path: path.mkdir()])
def test_a_profile_does_without_the_files_beside_it(spoil):
    profile = Profile()
    profile.change([take("a")])
    for suffix in (".derived", ".counts"):
        spoil(profile.path.with_suffix(suffix))
    profile.counts.add("en", "a", Outcome.ASKED)
    assert not profile.counts.troublesome("en")
    assert list(Analysis().each(profile)) == [take("a")]
    assert profile.forget(profile.recordings()) == 1


def test_a_profile_without_digests_is_read_untouched_and_then_changed(home):
    shutil.copytree(STORED / "1", home)
    before = Profile().path.read_bytes()
    vowel, *others = Profile().recordings()
    assert Profile().path.read_bytes() == before
    Profile().change([take()], [vowel])
    assert Profile().recordings() == [*others, take()]


@pytest.mark.parametrize("name", ["../escape", "/etc/x", "", ".", "a/b", "a\\b"])
def test_a_name_cannot_leave_the_folder(name):
    with pytest.raises(VoicecmdError, match="cannot name"):
        Profile(name)


@pytest.mark.parametrize(
    "change",
    [
        "DROP TABLE recordings; CREATE VIEW recordings AS "
        "WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n) SELECT * FROM n",
        "UPDATE recordings SET pcm = zeroblob(2000000)",
        "UPDATE recordings SET kind = '../x'",
        "UPDATE recordings SET pcm = 'text'",
        "PRAGMA user_version = 2",
    ],
)
def test_a_tampered_or_newer_profile_is_named_refused_and_left_alone(tmp_path, change):
    Profile().change([take()])
    Profile().export(path := tmp_path / "gift")
    database = sqlite3.connect(path)
    database.executescript(change)
    database.close()
    before = path.read_bytes()
    with pytest.raises(VoicecmdError, match="gift"):
        Profile.create("gift", path)
    assert path.read_bytes() == before and store.names() == ["default"]


@pytest.mark.parametrize(
    "text", ["{", "[1]", '{"version": 99}', '{"version": 1, "mode": "never"}', '{"version": 1, "pause_s": "1"}']
)
def test_damaged_or_newer_settings_are_named_and_left_alone(home, text):
    home.mkdir()
    (home / "settings.json").write_text(text)
    for attempt in (Settings.load, Settings().save):
        with pytest.raises(VoicecmdError, match=r"settings\.json"):
            attempt()
    assert (home / "settings.json").read_text() == text


def test_two_programs_can_write_one_profile():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: Profile().change([take(str(number))]), range(40)))
    assert len(Profile().recordings()) == 40


def save_all(home, number):
    Profile().change([take(f"{number} a"), take(f"{number} b")], Profile().recordings())
    Settings(device=str(number)).save()
    files.save(Vocabulary.of([f"{number} {n}" for n in range(300)], "en-us"), home / "words.toml")


def all_whole(home):
    words = [text.split() for text in texts(Profile())]
    paired = [letter for _, letter in words] == ["a", "b"] and words[0][0] == words[1][0]
    return paired and Settings.load().device.isdecimal() and len(files.load(home / "words.toml").commands) == 300


def kill_during_saves(home):
    """Run in a process of its own, which has no threads and so may fork."""
    save_all(home, 0)
    rng = random.Random(0)
    for _ in range(200):
        if not (child := os.fork()):
            for number in range(10**6):
                save_all(home, number)
        time.sleep(rng.uniform(0.002, 0.03))
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL and all_whole(home)


def fail_to_save(home, fault):
    save_all(home, 0)
    if fault == "full disk":
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
    else:
        for folder in (home, home / "profiles"):
            folder.chmod(0o500)
    attempts = (
        lambda: Profile().change([take()]),
        Settings().save,
        lambda: files.save(Vocabulary.of(map(str, range(99)), "en"), home / "words.toml"),
    )
    for attempt in attempts:
        with pytest.raises(VoicecmdError, match="Cannot save"):
            attempt()


def apart(call, home):
    """Run a function of this module in a new process; as root, without the right to ignore permissions."""
    code = f"from tests.test_profile import *; home = Path({str(home)!r}); {call}"
    drop = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    subprocess.run(
        [*drop, sys.executable, "-B", "-c", code], check=True, cwd=Path(__file__).parent.parent, capture_output=True
    )


def test_200_kills_during_saves_lose_nothing(home):
    apart("kill_during_saves(home)", home)
    assert all_whole(home)


@pytest.mark.parametrize("fault", ["full disk", "read-only folder"])
def test_a_failed_save_says_so_and_loses_nothing(home, fault):
    apart(f"fail_to_save(home, {fault!r})", home)
    for folder in (home, home / "profiles"):
        folder.chmod(0o700)
    assert all_whole(home)


def test_files_of_format_1_open_whole(home):
    shutil.copytree(STORED / "1", home)
    settings, vocabulary = Settings.load(), files.load(home / "vocabulary.toml")
    assert (settings.mode, settings.sensitivity, settings.theme) == ("hold", 0.7, "dark")
    assert [(r.kind, r.text) for r in Profile().recordings("ru")] == [
        ("vowel", "а"),
        ("vowel", "и"),
        ("take", "свет"),
        ("correction", "выход"),
    ]
    assert [describe(vocabulary.action_of(c)) for c in vocabulary.commands] == [
        "type {код}",
        "keys alt+f4; wait 1",
        "run '{app}'",
    ]
    assert (vocabulary.commands[1].also, vocabulary.groups["окна"].program, vocabulary.controls) == (
        ("закрой",),
        "gedit",
        {"wake": "привет"},
    )
    assert speech.accepted(Recognizer(vocabulary, Profile()), clip("люстра", "ru")) == ["свет"]
