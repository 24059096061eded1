"""The shipped models, and what keeps them together."""

import numpy as np
import pytest

from tests.speech import clip
from voicecmd import VoicecmdError
from voicecmd.acoustic import bundle, encoder, streaming
from voicecmd.dsp.frames import Audio


def test_every_file_is_the_one_that_the_manifest_lists():
    assert len([bundle.read(name) for name in bundle.manifest()["checksums"]]) == 4


def test_a_file_from_another_bundle_is_refused(monkeypatch):
    monkeypatch.setitem(bundle.manifest()["checksums"], encoder.OUTPUT_FILE, 0)
    with pytest.raises(VoicecmdError, match="does not belong"):
        bundle.read(encoder.OUTPUT_FILE)


def test_models_made_for_other_phones_are_refused(monkeypatch):
    monkeypatch.setattr(bundle, "PHONES", bundle.PHONES[::-1])
    with pytest.raises(VoicecmdError, match="other phones"):
        bundle.manifest.__wrapped__()


def test_both_passes_hear_speech_at_the_same_steps():
    samples = clip("select all")
    first = streaming.hear(Audio.of(samples).power, "en-us").frame
    second = encoder.posteriors(encoder.embed(samples, "en-us"), encoder.output_layer()).frame
    starts = [np.argmax(frame[:, 0] < 0.5) for frame in (first, second)]
    assert first.shape == second.shape
    assert starts[0] == pytest.approx(starts[1], abs=1)
