"""Rebuild the phone model. Run it again after an interruption, and it goes on where it stopped."""

import argparse
import os
import subprocess
from pathlib import Path

from training import corpus
from training.streaming import fit, network, prepare


def main() -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--speech", type=Path, required=True, help="folder with training/manifest.tsv and noise/")
    parser.add_argument(
        "--work", type=Path, default=Path("build/training"), help="for about 8 GB of intermediate files"
    )
    parser.add_argument("--steps", type=int, default=16_000)
    parser.add_argument("--output", type=Path, default=Path("assets/phones.onnx"))
    options = parser.parse_args()
    packages = corpus.DEBIAN_PACKAGES.split()
    if subprocess.run(["dpkg", "-s", *packages], capture_output=True, check=False).returncode:
        parser.error(f"first run: apt-get install {' '.join(packages)}")
    options.work.mkdir(parents=True, exist_ok=True)
    clips, noises = prepare.prepare(options.speech, options.work)
    weights, facts = fit.fit(clips, noises, options.steps, options.work / "checkpoint.pt")
    network.export(weights, facts, options.output)


if __name__ == "__main__":
    main()
