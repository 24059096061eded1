"""What the user has chosen, kept in settings.json."""

import dataclasses
import json
from dataclasses import dataclass
from pathlib import Path

from voicecmd import storage
from voicecmd.errors import VoicecmdError
from voicecmd.matching.distances import DISTANCES
from voicecmd.matching.vowels import DECODINGS, PRESETS, SPECTRA, FrontEnd

VERSION = 1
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
RANGES: dict[str, tuple[float, float]] = {"sensitivity": (0.0, 1.0), "pause_s": (0.3, 3.0), "order": (2, 30)}


@dataclass(frozen=True)
class Settings:
    """Every field is described in docs/app.md. The recognizer reads those up to `decoding`."""

    sensitivity: float = 0.5
    pause_s: float = 1.1
    chain: bool = False
    method: str = "fused"
    preset: str = "default"
    spectrum: str = FrontEnd.spectrum
    order: int = FrontEnd.order
    distance: str = FrontEnd.distance
    decoding: str = FrontEnd.decoding
    mode: str = "always"
    talk_key: str = "f9"
    device: str = ""
    profile: str = "default"
    vocabulary: str = ""
    theme: str = "system"
    interface: str = "system"
    cues: bool = False
    display: bool = False
    tray: bool = True
    geometry: str = ""
    display_geometry: str = ""

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            name, value = field.name, getattr(self, field.name)
            if type(value) is not field.type and (type(value), field.type) != (int, float):
                raise VoicecmdError(f"{name} cannot be {value!r}")
            if name in CHOICES and value not in CHOICES[name]:
                raise VoicecmdError(f"{name} is one of {', '.join(CHOICES[name])}")
            if name in RANGES and not RANGES[name][0] <= value <= RANGES[name][1]:
                raise VoicecmdError(f"{name} lies between {RANGES[name][0]} and {RANGES[name][1]}")

    @property
    def front_end(self) -> FrontEnd:
        return PRESETS.get(self.preset) or FrontEnd(self.spectrum, self.order, self.distance, self.decoding)

    @classmethod
    def load(cls) -> "Settings":
        """Return the stored settings, or the defaults if there are none."""
        if not _path().exists():
            return cls()
        text = storage.read_text(_path())
        try:
            stored = dict(json.loads(text))
            storage.check_version(_path(), stored.pop("version", None), VERSION)
            try:
                return cls(**stored)
            except VoicecmdError as error:
                raise ValueError(error) from None
        except (ValueError, TypeError) as error:
            raise VoicecmdError(f"{_path()} is damaged: {error}. Mend or delete it.") from None

    def save(self) -> None:
        """Store these settings, unless the file there is damaged or newer."""
        self.load()
        storage.write(_path(), json.dumps({"version": VERSION} | dataclasses.asdict(self), indent=2).encode())


def _path() -> Path:
    return storage.home() / "settings.json"
