"""One recording of a speaker: what was said, and a way to read its sound."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from voicecmd.errors import VoicecmdError
from voicecmd.phonetics.phones import family
from voicecmd.vocabulary import phrases

VOWEL, TAKE, CORRECTION = KINDS = ("vowel", "take", "correction")
LONGEST_S = 30
PCM = np.dtype("<i2")
_FULL_SCALE = 32767


class DeletedError(VoicecmdError):
    """A recording's sound was asked for after it had left its profile."""


def digest_of(pcm: bytes) -> str:
    """Return a fingerprint of some sound."""
    return hashlib.sha256(pcm).hexdigest()[:32]


@dataclass(frozen=True)
class Recording:
    """A vowel, a take or a correction. Two are equal when their kind, language, text and sound are.

    Attributes:
        language: the family, such as `en` for `en-us`.
        digest: a fingerprint of the sound.
        read_pcm: returns the sound as 16-bit little-endian mono at 16 kHz, or raises DeletedError.
        id: its number in its profile, or 0 before it is stored.
    """

    kind: str
    language: str
    text: str
    digest: str
    read_pcm: Callable[[], bytes] = field(repr=False, compare=False)
    id: int = field(default=0, compare=False)

    @classmethod
    def of(cls, kind: str, language: str, text: str, samples: np.ndarray) -> "Recording":
        """Make a recording in memory from mono floats at 16 kHz. Sound beyond full scale is turned down."""
        if samples.ndim != 1 or not np.isfinite(samples).all():
            raise VoicecmdError("Samples must be a one-dimensional array of finite numbers.")
        scaled = samples / max(1.0, np.abs(samples).max(initial=0))
        pcm = np.rint(scaled * _FULL_SCALE).astype(PCM).tobytes()
        return cls(kind, family(language), phrases.tidy(text), digest_of(pcm), lambda: pcm)

    @property
    def identity(self) -> str:
        """A name that equal recordings share, in any profile and at any time."""
        return f"{self.digest} {self.kind} {self.language} {self.text}"

    @property
    def samples(self) -> np.ndarray:
        """The sound as mono float32 at 16 kHz, read afresh each time."""
        return np.frombuffer(self.read_pcm(), PCM) / np.float32(_FULL_SCALE)
