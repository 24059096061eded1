"""What the user has chosen, kept in settings.json."""

import dataclasses
import json
import typing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from voicecmd import storage
from voicecmd.errors import VoicecmdError
from voicecmd.matching.distances import DISTANCES
from voicecmd.matching.vowels import DECODINGS, PRESETS, SPECTRA, FrontEnd

VERSION = 2
CHOICES = {
    "mode": ("always", "hold", "toggle", "wake"),
    "method": ("fused", "homogeneity"),
    "preset": (*PRESETS, "custom"),
    "spectrum": SPECTRA,
    "distance": tuple(DISTANCES),
    "decoding": DECODINGS,
    "theme": ("system", "light", "dark"),
    "interface": ("system", "en", "ru"),
}
RANGES: dict[str, tuple[float, float]] = {
    "sensitivity": (0.0, 1.0),
    "pause_s": (0.3, 3.0),
    "order": (2, 30),
    "sleep_after_s": (0, 86_400),
}
FRONT_END = ("spectrum", "order", "distance", "decoding")


@dataclass(frozen=True)
class Settings:
    """Every field is described in docs/app.md. Those of FRONT_END follow the preset while they are None."""

    sensitivity: float = 0.5
    pause_s: float = 2.0
    method: str = "fused"
    preset: str = "default"
    spectrum: str | None = None
    order: int | None = None
    distance: str | None = None
    decoding: str | None = None
    chain: bool = False

    mode: str = "always"
    talk_key: str = "f9"
    device: str = ""
    sleep_after_s: float = 0

    profile: str = "default"
    vocabulary: str = ""
    vocabularies: tuple[str, ...] = ()
    switched_off: tuple[str, ...] = ()
    recent: tuple[str, ...] = ()
    theme: str = "system"
    interface: str = "system"
    cues: bool = False
    display: bool = True
    tray: bool = True
    geometry: str = ""
    display_geometry: str = ""

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            _check(field.name, getattr(self, field.name), field.type)

    @property
    def front_end(self) -> FrontEnd:
        """The vowel analysis: the preset's, but for any part that is set by itself."""
        parts = {name: getattr(self, name) for name in FRONT_END if getattr(self, name) is not None}
        return dataclasses.replace(PRESETS.get(self.preset, FrontEnd()), **parts)

    @property
    def hearing(self) -> tuple[object, ...]:
        """All that a recognizer reads."""
        return self.sensitivity, self.pause_s, self.chain, self.method, self.front_end

    @classmethod
    def load(cls) -> "Settings":
        """Return the stored settings, or the defaults if there are none."""
        path = _path()
        if not path.exists():
            return cls()
        text = storage.read_text(path)
        try:
            stored = dict(json.loads(text))
        except (ValueError, TypeError) as error:
            raise _damaged(error) from None
        version = stored.pop("version", None)
        storage.check_version(path, version, VERSION)
        if version == 1:
            stored = _from_format_1(stored)
        stored |= {name: tuple(value) for name, value in stored.items() if isinstance(value, list)}
        try:
            return cls(**stored)
        except (VoicecmdError, TypeError) as error:
            raise _damaged(error) from None

    def save(self) -> None:
        """Store these settings, unless the file there is damaged or newer."""
        self.load()
        stored = {"version": VERSION} | dataclasses.asdict(self)
        storage.write(_path(), json.dumps(stored, indent=2).encode())


def _path() -> Path:
    return storage.home() / "settings.json"


def _damaged(error: Exception) -> VoicecmdError:
    return VoicecmdError(f"{_path()} is damaged: {error}. Mend or delete it.")


def _from_format_1(stored: dict[str, Any]) -> dict[str, Any]:
    """Format 1 held a whole front end, which only the custom preset used."""
    if stored.get("preset") == "custom":
        return stored
    return {name: value for name, value in stored.items() if name not in FRONT_END}


def _has_type(value: object, kind: Any) -> bool:
    if typing.get_origin(kind) is tuple:
        return isinstance(value, tuple) and all(isinstance(item, str) for item in value)
    if isinstance(value, bool):
        return kind is bool
    return isinstance(value, int | float if kind is float else kind)


def _check(name: str, value: Any, kind: object) -> None:
    if not _has_type(value, kind):
        raise VoicecmdError(f"{name} cannot be {value!r}")
    if value is None:
        return
    if name in CHOICES and value not in CHOICES[name]:
        raise VoicecmdError(f"{name} is one of {', '.join(CHOICES[name])}")
    if name in RANGES:
        low, high = RANGES[name]
        if not low <= value <= high:
            raise VoicecmdError(f"{name} lies between {low} and {high}")
