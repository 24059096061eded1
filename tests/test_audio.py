"""Files and signals as real desks deliver them."""

import numpy as np
import pytest
import soxr

from tests import speech
from tests.speech import accepted, clip, room, said
from voicecmd import Profile, Recognizer, Vocabulary, VoicecmdError, enrol, read_audio
from voicecmd.audio.convert import Converter
from voicecmd.dsp.frames import RATE

SPEECH = clip("open browser")
TIME_S = np.arange(len(SPEECH)) / RATE


@pytest.fixture
def recognizer():
    enrol(Profile(), "en-us", [(word, clip(word)) for word in ("seat", "spot", "boat", "boot", "bird")])
    return Recognizer(Vocabulary.of(["open browser", "save file", "new tab", "stop"], "en-us"), Profile())


@pytest.mark.parametrize("rate", [8000, 11025, 44100, 48000, 96000, 192000])
def test_any_rate(recognizer, tmp_path, rate):
    assert accepted(recognizer, speech.save(tmp_path / "a.flac", soxr.resample(SPEECH, RATE, rate), rate)) == [
        "open browser"
    ]


FAULTS = {
    "dead left channel": np.column_stack([0 * SPEECH, SPEECH]),
    "inverted channel": np.column_stack([SPEECH, -SPEECH]),
    "DC offset": SPEECH + 0.4,
    "mains hum": SPEECH + sum(0.05 / k * np.sin(2 * np.pi * 50 * k * TIME_S) for k in (1, 2, 3, 5)),
    "clipping": np.clip(10 * SPEECH, -1, 1),
    "30 dB below enrolment": SPEECH / 32,
    "noise gate": room(said("open browser"), level=0),
    "cut tightly": said("open browser"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_signal(recognizer, tmp_path, fault):
    assert accepted(recognizer, speech.save(tmp_path / "a.wav", FAULTS[fault])) == ["open browser"]


def test_a_fan_that_starts_and_stays_on(recognizer):
    samples = room(6.0, said("open browser"), 2.0)
    fan = np.convolve(np.random.default_rng(1).standard_normal(len(samples) - RATE), np.ones(8), "same")
    samples[RATE:] += 0.003 * fan
    (utterance,) = recognizer.recognize(samples)
    assert (utterance.status, utterance.candidates[0].text) == ("accepted", "open browser")
    assert utterance.decided_s - utterance.end_s < 0.4


def test_typing_and_blowing_fire_nothing(recognizer):
    rng = np.random.default_rng(0)
    keys = [
        part
        for _ in range(30)
        for part in (0.3 * rng.standard_normal(400) * np.geomspace(1, 0.01, 400), rng.uniform(0.05, 0.4))
    ]
    breath = 0.05 * np.convolve(rng.standard_normal(9000), np.ones(40), "same") * np.hanning(9000)
    assert not accepted(recognizer, room(*keys, 1.5, breath))


def test_conversion_does_not_depend_on_blocks():
    stereo = np.repeat(np.column_stack([SPEECH[::-1] / 50, SPEECH]), 3, axis=0)

    def converted(blocks):
        converter = Converter(48000, 2)
        return np.concatenate([*map(converter.feed, blocks), converter.feed(stereo[:0], last=True)])

    assert np.array_equal(converted([stereo]), converted(np.array_split(stereo, 317)))


def test_bad_files_are_named_and_the_batch_goes_on(run, tmp_path):
    good = speech.save(tmp_path / "good.wav", SPEECH)
    speech.save(tmp_path / "nan.wav", SPEECH * np.nan, subtype="FLOAT")
    speech.save(tmp_path / "blank.wav", SPEECH[:0])
    (tmp_path / "empty.wav").touch()
    (tmp_path / "cut.wav").write_bytes(good.read_bytes()[:30_000])
    (tmp_path / "cut.flac").write_bytes(speech.save(tmp_path / "a.flac", SPEECH).read_bytes()[:12_000])
    (tmp_path / "memo.m4a").write_bytes(b"\0\0\0 ftypM4A " + bytes(200))
    (tmp_path / "list.txt").write_text("open browser")
    causes = {
        "nan.wav": "NaN",
        "blank.wav": "no audio",
        "empty.wav": "empty",
        "cut.wav": "truncated",
        "cut.flac": "FLAC",
        "memo.m4a": "M4A",
        "gone.wav": "no such file",
    }
    status, output, errors = run(
        "recognize",
        "--language",
        "en-us",
        "--vocabulary",
        tmp_path / "list.txt",
        *(tmp_path / name for name in causes),
        good,
    )
    assert status == 1 and output.count("accepted: open browser") == 1
    for line, (name, cause) in zip(errors.splitlines(), causes.items(), strict=True):
        assert name in line and cause in line.split(name)[1]


def test_a_recording_past_its_limit_is_refused(tmp_path):
    with pytest.raises(VoicecmdError, match="more than 2 s"):
        read_audio(speech.save(tmp_path / "a.wav", speech.quiet(3)), 2)
