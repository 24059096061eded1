"""Audio files, streamed in constant memory, and lists of them."""

import struct
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from voicecmd.audio.convert import Converter
from voicecmd.dsp.frames import RATE
from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import tables

_BLOCK = 1 << 16


class _Stream(soundfile.SoundFile):
    def seekable(self) -> bool:
        """Keep soundfile from seeking after each read, which fails in a FLAC file that does not state its length."""
        return False


def _cut_short(path: Path) -> bool:
    """Say whether a WAV file is shorter than its header claims. libsndfile would read it without a word."""
    with path.open("rb") as file:
        kind, size = struct.unpack("<4sI", file.read(8))
    return kind == b"RIFF" and path.stat().st_size + 8 < size < 0x7FFF0000  # Larger sizes mean a recorder's "unknown".


def blocks(path: Path) -> Iterator[np.ndarray]:
    """Yield a file's sound as mono float32 at RATE."""
    try:
        if not path.is_file():
            raise VoicecmdError("there is no such file")
        with path.open("rb") as raw, _Stream(raw.fileno(), closefd=False) as file:
            if _cut_short(path):
                raise VoicecmdError("it is truncated")
            converter, empty = Converter(file.samplerate, file.channels), True
            while len(block := file.read(_BLOCK, "float32", always_2d=True)):
                if not np.abs(block).max() < 1e6:
                    raise VoicecmdError("it holds samples that are not numbers (NaN) or are absurdly large")
                empty = False
                yield converter.feed(block)
            if empty:
                raise VoicecmdError("it holds no audio")
            yield converter.feed(block, last=True)
    except soundfile.LibsndfileError as error:
        kind = path.suffix[1:].upper() or "this"
        problem = f"{kind} audio that is damaged or not supported ({error.error_string.rstrip('.')})"
        advice = "WAV, FLAC, Ogg, Opus and MP3 can be read"
        raise VoicecmdError(
            f"Cannot read {path}: {f'{problem}. {advice}' if path.stat().st_size else 'it is empty'}."
        ) from None
    except (VoicecmdError, OSError) as error:
        raise VoicecmdError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None


def read(path: Path | str, longest_s: float = 600) -> np.ndarray:
    """Return a whole short recording as mono float32 at RATE."""
    parts, length = [], 0
    for block in blocks(Path(path)):
        parts.append(block)
        if (length := length + len(block)) > longest_s * RATE:
            raise VoicecmdError(f"{path} lasts more than {longest_s:g} s.")
    return np.concatenate(parts)


def read_list(path: Path, encoding: str = "utf-8-sig") -> list[tuple[Path, str]]:
    """Return the rows of a table of audio paths, relative to it, and their texts. Titles and headings are skipped."""
    rows = [[cell for cell in row if cell] for _, row in tables.read_rows(path, encoding, tidy=str.strip)]
    listed = [(path.parent / row[0].replace("\\", "/"), "".join(row[1:2])) for row in rows]
    first = next((index for index, (audio, _) in enumerate(listed) if audio.suffix[1:2].isalpha()), None)
    if first is None:
        raise VoicecmdError(f"{path} lists no recordings. Each row is an audio file's path, a tab, and its text.")
    return listed[first:]
