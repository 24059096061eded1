"""The verbs that recognise files."""

import os
import tempfile
from argparse import Namespace
from importlib import resources
from pathlib import Path

import numpy as np

from voicecmd import evaluation
from voicecmd.app import teaching
from voicecmd.audio import files
from voicecmd.cli import arguments, common
from voicecmd.cli.main import warn
from voicecmd.errors import VoicecmdError
from voicecmd.profile.store import Profile
from voicecmd.recognition.recognizer import Recognizer
from voicecmd.recognition.results import Status
from voicecmd.settings import CHOICES, Settings
from voicecmd.vocabulary.files import load


def recognize(options: Namespace) -> int:
    recognizer, status = common.recognizer(options), 0
    for name in options.audio:
        try:
            for utterance in recognizer.recognize(Path(name)):
                if options.json:
                    common.print_json(utterance.to_json(name))
                else:
                    print(name, common.summary(utterance), flush=True)
        except VoicecmdError as error:
            warn(error)
            status = 1
    return status


def evaluate(options: Namespace) -> int:
    from tqdm import tqdm

    if options.noise and options.snr is None:
        raise VoicecmdError("--noise needs --snr, to say how loud.")
    if options.plot and options.plot.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise VoicecmdError("A plot's name ends in .png, .svg or .pdf.")
    recognizer, listed = common.recognizer(options), files.read_list(options.source, options.encoding)
    noise, rng, trials = options.noise and files.read(options.noise), np.random.default_rng(0), []
    for path, text in tqdm(listed, unit="clip", disable=None, leave=False):
        try:
            samples = files.read(path)
        except VoicecmdError as error:
            warn(error)
            continue
        samples = samples if options.snr is None else evaluation.with_noise(samples, options.snr, rng, noise)
        trials.append(evaluation.trial(recognizer, samples, text))
    results = evaluation.report(trials)
    if options.json:
        common.print_json(results)
    else:
        for name, row in results["figures"].items():
            print(
                f"{name:9}{row['percent']:6.1f}%   95% interval {row['low']:.1f} to {row['high']:.1f}, of {row['of']}"
            )
        for pair in results["confusions"]:
            print(f"{pair['count']:4} × {pair['said']}  heard as  {pair['heard']}")
    if options.plot:
        evaluation.plot(results, options.plot)
    return len(trials) < len(listed)


def demo(_options: Namespace) -> int:
    folder = Path(str(resources.files("voicecmd.assets"))) / "demo"
    vocabulary, failures = load(folder / "vocabulary.txt", "ru"), 0
    with tempfile.TemporaryDirectory() as home:
        os.environ["VOICECMD_HOME"] = home
        takes = [(text, files.read(path)) for path, text in files.read_list(folder / "vowels.tsv")]
        teaching.enrol(profile := Profile(), "ru", takes)
        print(f"Synthetic speech, from eSpeak NG. Enrolled the vowels {' '.join(text for text, _ in takes)}.")
        titles = "\nFluent speech, by the default method:", "\nSyllable by syllable, by the enrolled vowels alone:"
        for method, title in zip(CHOICES["method"], titles, strict=True):
            print(title)
            recognizer = Recognizer(vocabulary, profile, Settings(method=method))
            for path, text in files.read_list(folder / f"{method}.tsv"):
                heard = list(recognizer.recognize(path))
                accepted = [u.candidates[0].text for u in heard if u.status is Status.ACCEPTED]
                failures += accepted != [command.phrase for command in vocabulary.commands if command.phrase == text]
                print(f"  said {text:18}", *map(common.summary, heard))
    return bool(failures)


def declare(verbs: arguments.Verbs) -> None:
    """Add this module's verbs and their options."""
    parser = arguments.verb(verbs, "recognize", recognize, "recognise audio files; runs no action")
    arguments.add_hearing(parser)
    parser.add_argument("audio", nargs="+", metavar="AUDIO")

    parser = arguments.verb(verbs, "evaluate", evaluate, "score labelled recordings")
    arguments.add_hearing(parser)
    arguments.add_recordings(parser, required=True)
    parser.add_argument("--snr", type=float, metavar="DB", help="add noise this far below the speech")
    parser.add_argument("--noise", type=Path, metavar="AUDIO", help="the noise to add, instead of white")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw the results, as PNG, SVG or PDF")

    arguments.verb(verbs, "demo", demo, "enrol and recognise some synthetic speech")
