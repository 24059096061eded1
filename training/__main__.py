"""Rebuild a part of the shipped bundle. After an interruption, run it again and it goes on where it stopped.

Each part builds on those before it: streaming, words, encoder, decision.
"""

import argparse
import os
import subprocess
from pathlib import Path

import numpy as np

from training import bundling, corpus, dictionary
from training.decision import fit as decision_fit
from training.decision import sessions, trials
from training.encoder import export as encoder_export
from training.encoder import fit as encoder_fit
from training.encoder import prepare as encoder_prepare
from training.stages import stage
from training.streaming import fit as streaming_fit
from training.streaming import network as streaming_network
from training.streaming import prepare as streaming_prepare
from voicecmd.acoustic import bundle
from voicecmd.acoustic.streaming import FILE as STREAMING_FILE

STREAMING_STEPS = 16_000
ENCODER_STEPS = 9000


def _noises(options: argparse.Namespace) -> list[np.ndarray]:
    return stage(options.work / "noise-samples.pickle", lambda: list(corpus.noises(options.speech)))


def streaming(options: argparse.Namespace) -> None:
    clips, noises = streaming_prepare.prepare(options.speech, options.work)
    network, facts = streaming_fit.fit(clips, noises, options.steps or STREAMING_STEPS, options.work / "streaming.pt")
    streaming_network.export(network, facts, bundling.FOLDER / STREAMING_FILE)
    bundling.seal(facts["languages"])


def words(options: argparse.Namespace) -> None:
    dictionary.build(bundle.manifest()["languages"])


def encoder(options: argparse.Namespace) -> None:
    clips = [
        *encoder_prepare.public(options.speech, options.work),
        *encoder_prepare.packaged(options.work),
        *encoder_prepare.plain_voices(options.speech, options.work),
        *encoder_prepare.kokoro_voices(options.voices, options.work),
    ]
    languages = bundle.manifest()["languages"]
    steps = options.steps or ENCODER_STEPS
    network = encoder_fit.fit(clips, _noises(options), languages, steps, options.work / "encoder.pt")
    encoder_export.export(network, bundling.FOLDER)
    bundling.seal()


def decision(options: argparse.Namespace) -> None:
    def made() -> list[sessions.Session]:
        clips = filter(encoder_prepare.is_held_out, encoder_prepare.public(options.speech, options.work))
        return sessions.made([*clips, *encoder_prepare.timed(corpus.ktuberling())], _noises(options))

    found = [trial for session in stage(options.work / "sessions.pickle", made) for trial in trials.of(session)]
    names = list(found[0].features)
    decision_fit.save(decision_fit.fit(found, names), names, bundling.FOLDER)
    bundling.seal()


def main() -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    parts = {part.__name__: part for part in (streaming, words, encoder, decision)}
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--speech", type=Path, required=True, help="folder with training/manifest.tsv and noise/")
    parser.add_argument("--voices", type=Path, help="for the encoder: the voices/ folder of the npm package kokoro-js")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="for up to 12 GB of stages")
    parser.add_argument("--steps", type=int, help="of training, if not the usual number")
    options = parser.parse_args()
    if options.part == "encoder" and not options.voices:
        parser.error("the encoder needs --voices")
    packages = corpus.DEBIAN_PACKAGES.split()
    if subprocess.run(["dpkg", "-s", *packages], capture_output=True, check=False).returncode:
        parser.error(f"first run: apt-get install {' '.join(packages)}")
    options.work.mkdir(parents=True, exist_ok=True)
    parts[options.part](options)


if __name__ == "__main__":
    main()
