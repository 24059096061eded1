"""Situations that the scorer has no case for, built from the same recordings."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks import cases
from voicecmd import Recognizer, Status, Vocabulary, evaluation, load_vocabulary, read_audio
from voicecmd.app.session import Session, with_controls
from voicecmd.decoding import confusable
from voicecmd.dsp.frames import RATE
from voicecmd.phonetics import readings

Row = tuple[str, str]


def acceptances(recognizer: Recognizer, clips: cases.Clips) -> int:
    return sum(u.status is Status.ACCEPTED for _, samples in clips for u in recognizer.recognize(samples))


def bare(samples: np.ndarray) -> np.ndarray:
    """Return a clip from its first loud sample to its last."""
    loud = np.flatnonzero(np.abs(samples) > np.abs(samples).max() / 12)
    return samples[loud[0] : loud[-1]]


def false_triggers(speech: Path) -> Iterator[Row]:
    (idle,), (dsp,), (gsc,) = (cases.find(speech, name) for name in ("idle", "desk/dsp", "desk/gsc"))
    talk, rng = idle.clips("test"), np.random.default_rng(0)
    minutes = sum(len(samples) for _, samples in talk) / RATE / 60
    listeners = {
        "the drug list": Recognizer(load_vocabulary("drugs-en")),
        "`desk-en` and its control phrases": Recognizer(with_controls(load_vocabulary("desk-en"))),
        "a taught profile": next(cases.find(speech, "taught/arabic-1")).recognizer(),
    }
    listeners["`desk-en` and its control phrases"].standing = Session(load_vocabulary("desk-en"), bool, str).standing
    for name, recognizer in listeners.items():
        yield f"{minutes:.0f} minutes of talk and typing, against {name}", f"{acceptances(recognizer, talk)} accepted"

    words = [bare(samples) for _, samples in next(cases.find(speech, "words/en")).clips("test")]
    gap = np.zeros(RATE // 20)
    for title, order in (("runs on into", 1), ("ends", -1)):
        joined = [
            np.concatenate(
                [
                    part
                    for word in [bare(samples), *(words[i] for i in rng.integers(len(words), size=3))][::order]
                    for part in (word, gap)
                ]
            )
            for text, samples in dsp.clips("test")
            if text
        ]
        clips = [("", evaluation.with_noise(samples, cases.QUIET_DB, rng)) for samples in joined]
        yield (
            f"a command that {title} three other words",
            f"{acceptances(dsp.recognizer(), clips)} of {len(clips)} accepted",
        )

    for name, remark in (("kitchen", "clatter"), ("person-sneeze", "sneezes, which training also heard")):
        pieces = np.array_split(sound := read_audio(speech / f"noise/{name}.opus"), len(sound) // RATE)
        clips = [("", evaluation.with_noise(piece, cases.QUIET_DB, rng)) for piece in pieces]
        for kind, case in (("typed", gsc), ("taught", next(cases.find(speech, "taught/fsdd")))):
            yield (
                f"one-second bursts of {remark}, against ten short {kind} commands",
                f"{acceptances(case.recognizer(), clips)} of {len(clips)} accepted",
            )


def half_taught(speech: Path) -> Iterator[Row]:
    taught, typed = [], []
    for case in cases.find(speech, "taught/fsdd"):
        for half, recognizer in case.half_taught():
            for trial in cases.trials(recognizer, case.clips("test")):
                (taught if trial.text in half else typed).append(trial)
    untaught = [
        t
        for case in cases.find(speech, "taught/fsdd")
        for t in cases.trials(case.recognizer(takes=[]), case.clips("test"))
    ]
    for name, found in (
        ("digits, half taught: the taught", taught),
        ("the typed", typed),
        ("digits, none taught", untaught),
    ):
        yield name, "top1 {}%, right {}%, wrong {}%".format(*cases.percentages(found, "top1", "right", "wrong"))


def english_vowels(speech: Path) -> Iterator[Row]:
    (case,) = cases.find(speech, "words/en")
    key_words = [clip for clip in case.clips("teach") if len(readings.read(clip[0], case.language).vowels) == 2]
    for snr_db in (cases.QUIET_DB, 10):
        without, enrolled = (
            cases.percentages(cases.trials(case.recognizer(vowels, []), case.clips("test", snr_db)), "top1")[0]
            for vowels in ([], key_words)
        )
        yield (
            f"English words at {snr_db} dB, with {len(key_words)} key words enrolled",
            f"top1 {enrolled}%; without, {without}%",
        )


def predicted_errors(speech: Path) -> Iterator[Row]:
    for snr_db in (cases.QUIET_DB, 10):
        errors = foreseen = flagged = possible = 0
        for case in cases.find(speech, "words"):
            recognizer = case.recognizer()
            pairs = {
                frozenset(pair[1:])
                for pair in confusable.pairs(Vocabulary.of(case.words, case.language), recognizer.matcher.vowels)
            }
            wrong = [
                frozenset([t.text, t.ranked[0]])
                for t in cases.trials(recognizer, case.clips("test", snr_db))
                if t.ranked[:1] not in ([], [t.text])
            ]
            errors, foreseen = errors + len(wrong), foreseen + sum(pair in pairs for pair in wrong)
            flagged, possible = flagged + len(pairs), possible + math.comb(len(case.words), 2)
        yield (
            f"errors on `words` at {snr_db} dB that `vocabulary check` lists",
            f"{foreseen} of {errors}, listing {flagged / possible:.2%} of all pairs",
        )


if __name__ == "__main__":
    folder = cases.parser(__doc__).parse_args().speech
    checks = false_triggers, half_taught, english_vowels, predicted_errors
    print(cases.table(["check", "result"], [row for check in checks for row in check(folder)]))
