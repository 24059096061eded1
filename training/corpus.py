"""The recordings and transcripts to train on."""

import csv
import gzip
import re
import subprocess
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
import soxr
import wordfreq

from voicecmd.dsp.frames import RATE

DEBIAN_PACKAGES = (
    "ffmpeg flite ktuberling-data festvox-ru tuxpaint-stamps-default "
    "fillets-ng-data fillets-ng-data-cs fillets-ng-data-nl "
    + " ".join(
        f"asterisk-core-sounds-{code}{kind}" for code in ("en", "es", "fr", "it", "ru") for kind in ("", "-g722")
    )
)
SHARE = Path("/usr/share")
STAMPS = SHARE / "tuxpaint/stamps"


class Clip(NamedTuple):
    source: str
    speaker: str
    language: str
    text: str
    samples: np.ndarray


def read(path: Path) -> np.ndarray:
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return soxr.resample(samples.mean(axis=1), rate, RATE)


def manifest_rows(speech: Path) -> list[dict[str, str]]:
    with (speech / "training/manifest.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def manifest(speech: Path) -> Iterator[Clip]:
    for row in manifest_rows(speech):
        source = row["path"].split("/")[0]
        yield Clip(source, row["speaker"], row["language"], row["text"], read(speech / "training" / row["path"]))


def festvox() -> Iterator[Clip]:
    folder = SHARE / "festival/voices/russian/msu_ru_nsh_clunits"
    for name, text in re.findall(r'\( (\S+) "(.*)" \)', (folder / "etc/txt.done.data").read_text()):
        yield Clip("festvox", "festvox", "ru", text.replace("+", ""), read(folder / f"wav/{name}.wav"))


def asterisk() -> Iterator[Clip]:
    for code, language in {"en": "en-us", "es": "es-419", "fr": "fr-fr", "it": "it", "ru": "ru"}.items():
        script = gzip.decompress((SHARE / f"doc/asterisk-core-sounds-{code}/core-sounds-{code}.txt.gz").read_bytes())
        prompts = re.findall(r"^([\w/-]+): ([^][()<>*#\n]+)$", script.decode(errors="replace"), re.MULTILINE)
        files = {SHARE / f"asterisk/sounds/{code}/{name}.g722": text for name, text in prompts}
        coded = {text: path.read_bytes() for path, text in files.items() if path.exists()}
        command = ["ffmpeg", "-v", "error", "-f", "g722", "-i", "-", "-f", "f32le", "-"]
        decoded = subprocess.run(command, input=b"".join(coded.values()), capture_output=True, check=True).stdout
        ends = np.cumsum([2 * len(data) for data in coded.values()])  # G.722 holds two samples in a byte.
        for text, samples in zip(coded, np.split(np.frombuffer(decoded, np.float32), ends[:-1]), strict=True):
            yield Clip("asterisk", f"asterisk-{code}", language, text, samples)


def tuxpaint() -> Iterator[Clip]:
    for path in sorted(STAMPS.rglob("*_desc_??.ogg")):
        stamp, code = path.stem.split("_desc_")
        labels = path.with_name(f"{stamp}.txt")
        if labels.exists() and (found := re.search(rf"^{code}\.utf8=(.+)", labels.read_text(), re.MULTILINE)):
            yield Clip("tuxpaint", f"tuxpaint-{code}", code, found[1], read(path))


def fillets() -> Iterator[Clip]:
    folder = SHARE / "games/fillets-ng"
    for code in ("cs", "nl"):
        for script in sorted(folder.glob(f"script/*/dialogs_{code}.lua"))[::2]:  # Few voices: half is plenty.
            for name, font, text in re.findall(
                r'dialogId\("(.*?)", "(.*?)",.*\s+dialogStr\("(.+)"\)', script.read_text()
            ):
                path = folder / f"sound/{script.parent.name}/{code}/{name}.ogg"
                if path.exists():
                    yield Clip("fillets", f"fillets-{code}-{font}", code, text, read(path))


def ktuberling(folder: Path = SHARE / "ktuberling/sounds") -> Iterator[Clip]:
    """Yield single words in the languages whose files are named for what they say, less the accents."""
    for code, language in {"en": "en-us", "fr": "fr-fr", "es": "es", "it": "it", "nl": "nl", "sv": "sv"}.items():
        spellings = {_unaccented(word): word for word in reversed(wordfreq.top_n_list(code, 40_000))}
        for path in sorted((folder / code).iterdir()):
            words = path.stem.split("_")[-1].split("-")
            if all(len(word) > 1 and word in spellings for word in words):
                text = " ".join(spellings[word] for word in words)
                yield Clip("ktuberling", f"ktuberling-{code}", language, text, read(path))


def _unaccented(word: str) -> str:
    return unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()


def noises(speech: Path) -> Iterator[np.ndarray]:
    """Yield sounds that are not speech. The kitchen is kept for scoring."""
    yield from (read(path) for path in sorted(speech.glob("noise/*.opus")) if path.stem != "kitchen")
    for kind in ("household", "vehicles", "hobbies", "animals", "sports", "town"):
        yield from (read(path) for path in sorted((STAMPS / kind).rglob("*.ogg")) if "_desc" not in path.name)
