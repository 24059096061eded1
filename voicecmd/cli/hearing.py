"""The verbs that recognise files."""

import os
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from typing import Any

import numpy as np

from voicecmd import evaluation
from voicecmd.app import teaching
from voicecmd.app.configuration import Configuration, prepare
from voicecmd.app.outcome import utterance_to_json
from voicecmd.audio import files, pipe
from voicecmd.cli import arguments, common
from voicecmd.cli.main import warn
from voicecmd.errors import VoicecmdError
from voicecmd.profile.store import Profile
from voicecmd.recognition.recognizer import Recognizer
from voicecmd.recognition.results import Status, Utterance
from voicecmd.settings import Settings
from voicecmd.vocabulary import steps
from voicecmd.vocabulary.files import load

_DEMO_TITLES = {
    "fused": "Fluent speech, by the default method:",
    "homogeneity": "Syllable by syllable, by the enrolled vowels alone:",
}


def _recognizer(configuration: Configuration) -> Recognizer:
    prepared = prepare(configuration)
    for warning in prepared.warnings():
        warn(warning)
    return prepared.recognizer


def _utterances(recognizer: Recognizer, name: str, raw_rate: int | None) -> Iterator[Utterance]:
    if name != pipe.NAME:
        yield from recognizer.recognize(Path(name))
        return
    recognizer.reset()
    for samples in pipe.blocks(raw_rate):
        yield from recognizer.feed(samples)
    yield from recognizer.finish()


def _to_json(utterance: Utterance, configuration: Configuration, name: str) -> dict[str, Any]:
    best = utterance.candidates[0]
    is_complete = not configuration.vocabularies[best.vocabulary].missing_column(best.command)
    action = configuration.action_for(best) if utterance.status is Status.ACCEPTED and is_complete else ()
    return utterance_to_json(utterance, configuration, name) | {"steps": steps.to_data(action)}


def recognize(options: Namespace) -> int:
    """Print the utterances of each file. One that cannot be read does not stop the others."""
    configuration = common.configuration(options)
    recognizer = _recognizer(configuration)
    status = 0
    for name in options.audio:
        try:
            for utterance in _utterances(recognizer, name, options.raw):
                if options.json:
                    common.print_json(_to_json(utterance, configuration, name))
                else:
                    print(name, common.summary(utterance), flush=True)
        except VoicecmdError as error:
            warn(error)
            status = 1
    return status


def _print_results(results: dict[str, Any]) -> None:
    for name, row in results["figures"].items():
        print(f"{name:9}{row['percent']:6.1f}%   95% interval {row['low']:.1f} to {row['high']:.1f}, of {row['of']}")
    for pair in results["confusions"]:
        print(f"{pair['count']:4} × {pair['said']}  heard as  {pair['heard']}")


def evaluate(options: Namespace) -> int:
    """Score a list of labelled recordings."""
    from tqdm import tqdm

    if options.noise and options.snr is None:
        raise VoicecmdError("--noise needs --snr, to say how loud.")
    if options.plot and options.plot.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise VoicecmdError("A plot's name ends in .png, .svg or .pdf.")
    recognizer = _recognizer(common.configuration(options))
    listed = files.read_list(options.source, options.encoding)
    noise = files.read(options.noise) if options.noise else None
    generator = np.random.default_rng(0)
    trials = []
    for path, text in tqdm(listed, unit="clip", disable=None, leave=False):
        try:
            samples = files.read(path)
        except VoicecmdError as error:
            warn(error)
            continue
        if options.snr is not None:
            samples = evaluation.with_noise(samples, options.snr, generator, noise)
        trials.append(evaluation.trial(recognizer, samples, text))
    results = evaluation.report(trials)
    if options.json:
        common.print_json(results)
    else:
        _print_results(results)
    if options.plot:
        evaluation.plot(results, options.plot)
    return 0 if len(trials) == len(listed) else 1


def demo(_options: Namespace) -> int:
    """Enrol and recognise the bundled speech in a temporary home, and fail if any of it is misheard."""
    folder = Path(str(resources.files("voicecmd.assets"))) / "demo"
    vocabulary = load(folder / "vocabulary.txt", "ru")
    status = 0
    with tempfile.TemporaryDirectory() as home:
        os.environ["VOICECMD_HOME"] = home
        profile = Profile()
        takes = [(text, files.read(path)) for path, text in files.read_list(folder / "vowels.tsv")]
        teaching.enrol(profile, "ru", takes)
        print(f"Synthetic speech, from eSpeak NG. Enrolled the vowels {' '.join(text for text, _ in takes)}.")
        for method, title in _DEMO_TITLES.items():
            print(f"\n{title}")
            recognizer = Recognizer([vocabulary], profile, Settings(method=method))
            for path, text in files.read_list(folder / f"{method}.tsv"):
                heard = list(recognizer.recognize(path))
                print(f"  said {text:18}", *map(common.summary, heard))
                accepted = [each.candidates[0].text for each in heard if each.status is Status.ACCEPTED]
                if accepted != [command.phrase for command in vocabulary.commands if command.phrase == text]:
                    status = 1
    return status


def declare(verbs: arguments.Verbs) -> None:
    """Add this module's verbs and their options."""
    parser = arguments.verb(verbs, "recognize", recognize, "recognise audio files; runs no action")
    arguments.add_hearing(parser)
    arguments.add_raw(parser)
    parser.add_argument("audio", nargs="+", metavar="AUDIO", help="a file, or - for standard input")

    parser = arguments.verb(verbs, "evaluate", evaluate, "score labelled recordings")
    arguments.add_hearing(parser)
    arguments.add_recordings(parser, required=True)
    parser.add_argument("--snr", type=float, metavar="DB", help="add noise this far below the speech")
    parser.add_argument("--noise", type=Path, metavar="AUDIO", help="the noise to add, instead of white")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw the results, as PNG, SVG or PDF")

    arguments.verb(verbs, "demo", demo, "enrol and recognise some synthetic speech")
