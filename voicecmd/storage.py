"""Where the user's files live, and the one safe way to replace one."""

import os
import shutil
import tempfile
from pathlib import Path

import platformdirs

from voicecmd.errors import VoicecmdError


def home() -> Path:
    """Return the folder for profiles and settings: VOICECMD_HOME, or the platform's."""
    return Path(os.environ.get("VOICECMD_HOME") or platformdirs.user_data_dir("voicecmd", appauthor=False))


def read_text(path: Path, encoding: str = "utf-8-sig") -> str:
    try:
        return path.read_text(encoding)
    except UnicodeError:
        advice = "Save it as UTF-8, or choose its encoding, such as --encoding cp1251 or --encoding utf-16."
        raise VoicecmdError(f"{path} is not {encoding.removesuffix('-sig').upper()} text. {advice}") from None
    except LookupError:
        raise VoicecmdError(f"Unknown encoding {encoding!r}.") from None
    except OSError as error:
        raise VoicecmdError(f"Cannot read {path}: {error.strerror}.") from None


def write(path: Path, data: bytes) -> None:
    """Replace a file whole, or leave it as it was. A new file is for its owner alone."""
    path = path.resolve()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".saving-", dir=path.parent) as folder:
            draft = Path(folder, path.name)
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.chmod(0o600)
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
    except OSError as error:
        raise VoicecmdError(f"Cannot save {path}: {error.strerror}.") from None


def check_version(path: Path, found: object, known: int) -> None:
    if type(found) is not int or found < 1:
        raise VoicecmdError(f"{path} is damaged: its version is {found!r}.")
    if found > known:
        raise VoicecmdError(f"{path} is from a newer voicecmd (format {found}). Upgrade to open it.")
