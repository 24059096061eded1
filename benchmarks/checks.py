"""Situations that the cases do not cover, built from the same real recordings."""

import argparse
import csv
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks import cases, live
from benchmarks.cases import Clip, Row
from voicecmd import Recognizer, Status, read_audio
from voicecmd.decoding import confusable
from voicecmd.dsp import frames
from voicecmd.dsp.frames import HOP, RATE
from voicecmd.evaluation import Trial
from voicecmd.phonetics.phones import family
from voicecmd.profile.store import Selection
from voicecmd.recognition.results import Prior

_RUN_ON_S = 0.2
_SLOW_PAUSE_S = 1.5
_PAUSE_DB = 35  # Below the loudest frame.
_LEAST_PAUSE_FRAMES = 12  # A stop's closure is shorter.
_SHORT_S = 3.0


def _acting(recognizer: Recognizer, clips: Sequence[Clip]) -> str:
    heard = [list(recognizer.recognize(clip.samples)) for clip in clips]
    acting = sum(any(utterance.status is Status.ACCEPTED for utterance in utterances) for utterances in heard)
    return f"{acting} of {len(clips)} act"


def _bare(samples: np.ndarray) -> np.ndarray:
    """Return a clip from its first loud sample to its last, with a peak of 1."""
    scaled = samples / np.abs(samples).max()
    loud = np.flatnonzero(np.abs(scaled) > 1 / 12)
    return scaled[loud[0] : loud[-1]]


def _rates(recognized: Sequence[Trial]) -> str:
    right, wrong = cases.percentages(recognized, "right", "wrong")
    return f"`right` {right}, `wrong` {wrong}, of {len(recognized)}"


def _idle(options: argparse.Namespace, name: str, files: int) -> Row:
    talk = cases.one(options.speech, "idle").clips(size=cases.scaled(options, files))
    minutes = sum(len(clip.samples) for clip in talk) / RATE / 60
    listening = live.Listening(name)
    accepted = [candidate.text for clip in talk for candidate in listening.accepted(clip.samples)]
    return f"{minutes:.0f} minutes of English talk and typing, against `{name}`", _counted(accepted, "")


def _counted(accepted: Sequence[str], among: str) -> str:
    commonest = ", ".join(f"{text} ×{count}" for text, count in Counter(accepted).most_common(8))
    return f"{len(accepted)}{among} act: {commonest}" if accepted else f"none{among} acts"


def idle(options: argparse.Namespace) -> Iterator[Row]:
    """Most of the idle case against the English desk set, as the app listens for it. `--scale 2` plays it all."""
    yield _idle(options, "desk-en", files=8)


def idle_others(options: argparse.Namespace) -> Iterator[Row]:
    """A part of the idle case against the other shipped sets."""
    for name in (*live.DESKS[1:], "spelling-en", "drugs-en"):
        yield _idle(options, name, files=1)


def _short_training_speech(speech: Path, language: str) -> list[tuple[Path, str]]:
    folder = speech / "training"
    with (folder / "manifest.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    spoken = [row for row in rows if family(row["language"]) == language and float(row["seconds"]) <= _SHORT_S]
    return [(folder / row["path"], row["text"]) for row in spoken]


def _short_case_speech(speech: Path, language: str) -> list[tuple[Path, str]]:
    found = cases.find(speech, "words", "desk", "crowd", "learners")
    return [row for case in found if family(case.language) == language for row in case.rows()]


def _short_talk(options: argparse.Namespace, name: str, size: int) -> Iterator[Row]:
    listening = live.Listening(name)
    language = family(listening.vocabulary.language)
    sources = {
        "from the cases": _short_case_speech(options.speech, language),
        "that training heard": _short_training_speech(options.speech, language),
    }
    for source, rows in sources.items():
        talk = [(path, text) for path, text in rows if not _is_command(listening, text)]
        sampled = cases.sample(talk, cases.scaled(options, size))
        accepted = []
        for text, samples in cases.in_a_room(Clip(text, read_audio(path)) for path, text in sampled):
            if candidates := listening.accepted(samples):
                accepted.append(f"{text or 'an unlabelled word'} → {candidates[0].text}")
        if sampled:
            yield f"short sentences and words {source}, against `{name}`", _counted(accepted, f" of {len(sampled)}")


def _is_command(listening: live.Listening, text: str) -> bool:
    """Say whether a text is one of the user's commands, or a control phrase that is listened for."""
    recognizer = listening.recognizer
    return any(recognizer.prior(each.vocabulary, each.command) is Prior.ACTIVE for each in recognizer.find(text))


def short_talk(options: argparse.Namespace) -> Iterator[Row]:
    """Short sentences and words that are no command, against the English desk set."""
    return _short_talk(options, "desk-en", 400)


def short_talk_others(options: argparse.Namespace) -> Iterator[Row]:
    """The same for the other desk sets, each in its own language."""
    for name in live.DESKS[1:]:
        yield from _short_talk(options, name, 200)


def run_on(options: argparse.Namespace) -> Iterator[Row]:
    """A command with another speaker's sentence just after it, or just before."""
    case = cases.one(options.speech, "desk/dsp")
    size = cases.scaled(options, 128)
    commands = [_bare(samples) for text, samples in case.recorded(size=size) if text]
    talk = [_bare(samples) for _, samples in cases.one(options.speech, "phrases/orders").recorded(size=size)]
    gap = np.zeros(round(_RUN_ON_S * RATE))
    pairs = list(zip(commands, talk, strict=False))
    situations = {
        f"a command that runs on into talk after {_RUN_ON_S} s": [(said, gap, other) for said, other in pairs],
        f"a command {_RUN_ON_S} s after talk": [(other, gap, said) for said, other in pairs],
    }
    for situation, pieces in situations.items():
        clips = cases.in_a_room(Clip("", np.concatenate(each)) for each in pieces)
        yield situation, _acting(case.recognizer(), clips)


def stretched(samples: np.ndarray) -> np.ndarray:
    """Return a clip in which every pause between two sounds lasts _SLOW_PAUSE_S."""
    level_db = frames.decibels(frames.split(samples, HOP, HOP).var(axis=1))
    sounding = np.flatnonzero(level_db > level_db.max() - _PAUSE_DB)
    is_pause = np.diff(sounding) > _LEAST_PAUSE_FRAMES
    for start, stop in reversed(list(zip(sounding[:-1][is_pause] + 1, sounding[1:][is_pause], strict=True))):
        quietest = start + level_db[start:stop].argmin()
        missing = max(0, round(_SLOW_PAUSE_S * RATE) - (stop - start) * HOP)
        samples = np.insert(samples, quietest * HOP, np.zeros(missing))
    return samples


def slow_syllables(options: argparse.Namespace) -> Iterator[Row]:
    """Names by syllables, as recorded and with long pauses."""
    usual = []
    slow = []
    for case in cases.find(options.speech, "syllables"):
        recognizer = case.recognizer()
        clips = case.recorded(size=cases.scaled(options, 50))
        usual += cases.trials(recognizer, cases.in_a_room(clips))
        slow += cases.trials(recognizer, cases.in_a_room(Clip(text, stretched(samples)) for text, samples in clips))
    yield "names by syllables, as recorded", _rates(usual)
    yield f"the same, with pauses of {_SLOW_PAUSE_S} s", _rates(slow)


def bursts(options: argparse.Namespace) -> Iterator[Row]:
    """Sounds that are not speech, against short commands."""
    recognizers = {
        "typed": cases.one(options.speech, "desk/gsc").recognizer(),
        "taught": cases.one(options.speech, "taught/fsdd").recognizer(),
    }
    for name, sounds in (("kitchen", "clatter"), ("person-sneeze", "sneezes, which training also heard")):
        noise = read_audio(options.speech / f"noise/{name}.opus")
        seconds = cases.sample(frames.split(noise, RATE, RATE), cases.scaled(options, 100))
        clips = cases.in_a_room(Clip("", samples) for samples in seconds)
        for kind, recognizer in recognizers.items():
            yield f"one-second bursts of {sounds}, against ten short {kind} commands", _acting(recognizer, clips)


def half_taught(options: argparse.Namespace) -> Iterator[Row]:
    """Whether teaching some commands harms the others."""
    taught = []
    typed = []
    untaught = []
    for case in cases.find(options.speech, "taught/fsdd"):
        clips = case.clips(size=cases.scaled(options, 80))
        untaught += cases.trials(Recognizer(case.vocabulary()), clips)
        for half in (case.words[::2], case.words[1::2]):
            recognizer = Recognizer(case.vocabulary(), Selection(case.takes(without=frozenset(half))))
            typed += cases.trials(recognizer, [clip for clip in clips if clip.text in half])
            taught += cases.trials(recognizer, [clip for clip in clips if clip.text not in half])
    yield "digits, half of them taught: the taught", _rates(taught)
    yield "digits, half of them taught: the others", _rates(typed)
    yield "digits, none taught", _rates(untaught)


def foreseen_errors(options: argparse.Namespace) -> Iterator[Row]:
    """Whether `vocabulary check` lists the pairs that are really confused."""
    errors = []
    listed = set()
    possible = 0
    for case in cases.find(options.speech, "words"):
        recognizer = case.recognizer()
        pairs = confusable.pairs(case.vocabulary(), recognizer.vowels)
        listed |= {frozenset([pair.first, pair.second]) for pair in pairs}
        possible += math.comb(len(case.words), 2)
        for trial in cases.trials(recognizer, case.clips(size=cases.scaled(options, 200))):
            if trial.ranked and trial.ranked[0] != trial.text:
                errors.append(frozenset([trial.text, trial.ranked[0]]))
    foreseen = sum(error in listed for error in errors)
    yield (
        "errors on `words` that `vocabulary check` foresees",
        f"{foreseen} of {len(errors)}, by listing {len(listed) / possible:.2%} of all pairs",
    )


if __name__ == "__main__":
    against_talk = [idle, idle_others, short_talk, short_talk_others, run_on]
    parts = [*against_talk, slow_syllables, bursts, half_taught, foreseen_errors]
    cases.run(cases.parser(__doc__), parts, ["situation", "result"])
