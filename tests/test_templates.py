import librosa
import numpy as np
import pytest

from tests import speech
from voicecmd.dsp.frames import BANDS, Audio
from voicecmd.matching import templates
from voicecmd.matching.templates import Template, TemplateBank

WORDS = ["window", "paper", "select", "garden", "minimise", "forward"]


def template(samples):
    return Template.of(Audio.of(samples))


def bank_of(texts, **room):
    voices = [(130, 45), (150, 55)]
    return TemplateBank(
        [
            (text, template(speech.room(speech.said(text, speed=speed, pitch=pitch), **room)))
            for text in texts
            for speed, pitch in voices
        ]
    )


def accepted(bank, samples):
    return [text for text, log_odds in bank.match(template(samples)).log_odds.items() if log_odds > 1]


def random_template(rng, steps):
    envelopes = rng.lognormal(size=(steps, BANDS)).astype(np.float32)
    return Template(envelopes, np.ones(steps, np.float32), np.zeros(BANDS, np.float32))


def test_one_pass_warps_each_take_as_librosa_does():
    rng = np.random.default_rng(0)
    takes = [random_template(rng, steps) for steps in (1, 7, 30, 90)]
    query = random_template(rng, 70)
    expected = []
    for take in takes:
        ours, theirs = (templates._Chain([side]).spectra(query.noise) for side in (query, take))
        ratios = ours[:, None] / theirs
        costs = np.sqrt(np.log1p((ratios + 1 / ratios - 2).mean(axis=2)))
        stretch = templates._STRETCH_COST
        steps = {"weights_mul": np.array([2.0, 1, 1]), "weights_add": np.array([0, stretch, stretch])}
        totals = librosa.sequence.dtw(C=costs, backtrack=False, **steps)
        expected.append((totals[-1, -1] + costs[0, 0]) / sum(costs.shape))  # librosa counts the first pair once.
    assert TemplateBank([("", take) for take in takes]).distances(query) == pytest.approx(expected, rel=1e-4)


def test_taught_words_are_accepted_and_others_are_not():
    bank = bank_of(WORDS)
    assert [accepted(bank, speech.clip(word)) for word in WORDS] == [[word] for word in WORDS]
    assert not [word for word in ("banana", "cheese", "autumn leaves") if accepted(bank, speech.clip(word))]


def test_a_single_take_is_enough_to_accept_and_to_reject():
    bank = TemplateBank([("window", template(speech.clip("window", speed=120)))])
    assert accepted(bank, speech.clip("window")) == ["window"]
    assert not accepted(bank, speech.clip("select"))
    assert not accepted(bank, speech.room(speech.whistle(1000, 2000)))


def test_loudness_the_silence_around_and_a_distant_click_play_no_part():
    word = speech.said("garden")
    bank = TemplateBank([("garden", template(speech.room(word)))])
    click = 0.02 * np.random.default_rng(0).standard_normal(200)
    for samples in (speech.room(word) / 30, speech.room(word, before=3, after=0.2), speech.room(click, 0.4, word)):
        assert bank.distances(template(samples))[0] < 0.2  # Two takes of a word lie 0.35 apart.


def test_the_length_of_a_pause_between_words_plays_no_part():
    first, second = speech.said("paper"), speech.said("window")
    bank = TemplateBank([("", template(speech.room(first, 0.3, second)))])
    assert bank.distances(template(speech.room(first, 1.2, second)))[0] < 0.15


@pytest.mark.parametrize(("takes_level", "query_level"), [(2e-4, 0.015), (0.01, 2e-4), (0.015, 0.015)])
def test_the_room_may_be_noisier_or_quieter_than_when_the_takes_were_made(takes_level, query_level):
    bank = bank_of(WORDS, level=takes_level)
    heard = [accepted(bank, speech.room(speech.said(word), level=query_level, before=0.7)) for word in WORDS]
    assert heard == [[word] for word in WORDS]


def test_whistles_are_told_apart_even_when_tightly_cut():
    tunes = {"up": (1000, 2000), "down": (2000, 1000), "level": (1500, 1500)}
    bank = TemplateBank([(name, template(speech.whistle(*tune))) for name, tune in tunes.items()])
    for name, tune in tunes.items():
        assert accepted(bank, speech.room(speech.whistle(*tune, seconds=0.6))) == [name]


def test_the_start_of_a_longer_take_is_unfinished():
    longer = speech.room(speech.said("select"), 0.3, speech.said("garden"))
    bank = TemplateBank([("long", template(longer)), *((word, template(speech.clip(word))) for word in WORDS[:3])])
    assert bank.match(template(speech.clip("select", speed=150))).unfinished_log_odds > 1
    assert bank.match(template(speech.clip("paper", speed=150))).unfinished_log_odds < -3
    assert bank.match(template(longer)).unfinished_log_odds < -3


def test_a_large_bank_finds_what_an_exhaustive_search_does(monkeypatch):
    rng = np.random.default_rng(0)
    takes = [(str(number), random_template(rng, rng.integers(10, 40))) for number in range(300)]
    wanted = takes[200][1]
    query = wanted._replace(envelopes=wanted.envelopes * rng.lognormal(0, 0.3, wanted.envelopes.shape))
    quick = TemplateBank(takes).match(query).distances
    monkeypatch.setattr(templates, "_SHORTLIST", len(takes))
    exhaustive = TemplateBank(takes).match(query).distances
    assert next(iter(quick)) == next(iter(exhaustive)) == "200"
    assert quick["200"] == pytest.approx(exhaustive["200"], rel=1e-4)
    assert len(quick) == len(takes)


def test_silence_and_a_steady_room_give_no_template():
    assert template(speech.quiet(1)) is None
    assert template(speech.quiet(0.01)) is None
    hiss = Audio.of(speech.room())
    assert Template.of(hiss, 3 * hiss.power.mean(axis=0)) is None
