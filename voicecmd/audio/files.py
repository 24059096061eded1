"""Audio files, streamed in constant memory, and lists of them."""

import struct
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from voicecmd.audio.convert import Converter
from voicecmd.dsp.frames import RATE
from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary.tables import sheets

_BLOCK_S = 4.0
_LARGEST_SAMPLE = 1e6
_UNKNOWN_SIZE = 0x7FFF0000  # A recorder that cannot know a WAV file's size writes this or more.


class Undecodable(VoicecmdError):
    """libsndfile knows no such format, or found it damaged."""


class _Unseekable(soundfile.SoundFile):
    def seekable(self) -> bool:
        """Keep soundfile from seeking after each read, which fails in a FLAC file that does not state its length."""
        return False


def decode(descriptor: int, block_s: float, raw_rate: int | None = None) -> Iterator[np.ndarray]:
    """Yield the sound of an open file or pipe as mono float32 at RATE. With `raw_rate`, it has no header."""
    layout = {"samplerate": raw_rate, "channels": 1, "subtype": "PCM_16", "endian": "LITTLE", "format": "RAW"}
    try:
        with _Unseekable(descriptor, closefd=False, **(layout if raw_rate else {})) as file:
            converter = Converter(file.samplerate, file.channels)
            empty = True
            while len(block := file.read(round(block_s * file.samplerate), "float32", always_2d=True)):
                if not np.abs(block).max() < _LARGEST_SAMPLE:
                    raise VoicecmdError("it holds samples that are not numbers (NaN) or are absurdly large")
                empty = False
                yield converter.feed(block)
            if empty:
                raise VoicecmdError("it holds no audio")
            yield converter.feed(block, last=True)
    except soundfile.LibsndfileError as error:
        raise Undecodable(error.error_string.rstrip(".")) from None


def _check_whole(path: Path) -> None:
    """Refuse a file that is absent or empty, or a WAV file cut short, which libsndfile would read without a word."""
    if not path.is_file():
        raise VoicecmdError("there is no such file")
    size = path.stat().st_size
    if not size:
        raise VoicecmdError("it is empty")
    with path.open("rb") as file:
        kind, claimed = struct.unpack("<4sI", file.read(8).ljust(8))
    if kind == b"RIFF" and size + 8 < claimed < _UNKNOWN_SIZE:
        raise VoicecmdError("it is truncated")


def blocks(path: Path) -> Iterator[np.ndarray]:
    """Yield a file's sound as mono float32 at RATE."""
    try:
        _check_whole(path)
        with path.open("rb") as file:
            yield from decode(file.fileno(), _BLOCK_S)
    except Undecodable as error:
        kind = path.suffix[1:].upper() or "this"
        problem = f"{kind} audio that is damaged or not supported ({error})"
        raise VoicecmdError(f"Cannot read {path}: {problem}. WAV, FLAC, Ogg, Opus and MP3 can be read.") from None
    except VoicecmdError as error:
        raise VoicecmdError(f"Cannot read {path}: {error}.") from None
    except OSError as error:
        raise VoicecmdError(f"Cannot read {path}: {error.strerror}.") from None


def read(path: Path | str, longest_s: float = 600) -> np.ndarray:
    """Return a whole short recording as mono float32 at RATE."""
    parts = []
    length = 0
    for block in blocks(Path(path)):
        parts.append(block)
        length += len(block)
        if length > longest_s * RATE:
            raise VoicecmdError(f"{path} lasts more than {longest_s:g} s.")
    return np.concatenate(parts)


def read_list(path: Path, encoding: str = "utf-8-sig") -> list[tuple[Path, str]]:
    """Return the rows of a table of audio paths, relative to it, and their texts. Titles and headings are skipped."""
    listed: list[tuple[Path, str]] = []
    for _, row in sheets.from_separated(sheets.read_text(path, encoding), tidy=str.strip).rows:
        name, *texts = (cell for cell in row if cell)
        audio = path.parent / name.replace("\\", "/")
        names_a_file = audio.suffix[1:2].isalpha()
        if listed or names_a_file:
            listed.append((audio, texts[0] if texts else ""))
    if not listed:
        raise VoicecmdError(f"{path} lists no recordings. Each row is an audio file's path, a tab, and its text.")
    return listed
