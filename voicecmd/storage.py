"""Where the user's files live, and the one safe way to replace one."""

import contextlib
import hashlib
import os
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from voicecmd.errors import VoicecmdError

Stamp = tuple[int, int, int] | None

_LOCK_PATIENCE_S = 120  # Longer than the largest import takes.
_BUSY_WAITS_S = (0.05, 0.1, 0.2, 0.4, 0.8) if sys.platform == "win32" else ()


def home() -> Path:
    """Return the folder for profiles and settings: VOICECMD_HOME, or the platform's."""
    return Path(os.environ.get("VOICECMD_HOME") or platformdirs.user_data_dir("voicecmd", appauthor=False))


def digest(value: object) -> str:
    """Return a short fingerprint of a value that is made of texts, numbers, tuples and lists."""
    return hashlib.blake2b(ascii(value).encode(), digest_size=16).hexdigest()


def stamp(path: Path) -> Stamp:
    """Return what changes when a file does, or None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def read_text(path: Path, encoding: str = "utf-8-sig") -> str:
    """Return a file's text, or raise an error that names the file and the cure."""
    try:
        return path.read_text(encoding)
    except UnicodeError:
        advice = "Save it as UTF-8, or choose its encoding, such as --encoding cp1251 or --encoding utf-16."
        raise VoicecmdError(f"{path} is not {encoding.removesuffix('-sig').upper()} text. {advice}") from None
    except LookupError:
        raise VoicecmdError(f"Unknown encoding {encoding!r}.") from None
    except OSError as error:
        raise VoicecmdError(f"Cannot read {path}: {error.strerror}.") from None


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep voicecmd's other threads and processes from saving a file, so that it can be read, changed and saved.

    The file need not exist, and a thread may lock it again while it holds the lock.
    """
    import filelock  # Slow to load, and listening saves nothing.

    with contextlib.ExitStack() as stack:
        try:
            lock = filelock.FileLock(home() / "locks" / digest(str(path.resolve())), is_singleton=True)
            stack.enter_context(lock.acquire(timeout=_LOCK_PATIENCE_S))
        except filelock.Timeout:
            raise VoicecmdError(f"Cannot save {path}: another voicecmd is still changing it.") from None
        except OSError as error:
            raise VoicecmdError(f"Cannot save {path}: {error.strerror} in {home()}.") from None
        yield


@contextlib.contextmanager
def replacing(path: Path, *, overwrite: bool = True) -> Iterator[Path]:
    """Yield an empty draft to fill, which then replaces a file whole. After an error, the file is as it was.

    A new file is for its owner alone. A draft that a killed process leaves is removed by the next save.
    """
    path = path.resolve()
    draft = path.with_name(f".{digest(path.name)[:8]}.draft")
    try:
        with locked(path):
            if not overwrite and path.exists():
                raise VoicecmdError(f"{path} already exists. Choose another name.")
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.unlink(missing_ok=True)
            draft.touch(0o600, exist_ok=False)
            try:
                yield draft
                _commit(draft, path)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise VoicecmdError(f"Cannot save {path}: {error.strerror}.") from None


def _commit(draft: Path, path: Path) -> None:
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    if path.exists():
        shutil.copymode(path, draft)
    for wait_s in _BUSY_WAITS_S:
        with contextlib.suppress(PermissionError):  # Windows refuses while a reader has the file open.
            draft.replace(path)
            return
        time.sleep(wait_s)
    draft.replace(path)


def write(path: Path, data: bytes, *, overwrite: bool = True) -> None:
    """Replace a file whole with these bytes, or leave it as it was."""
    with replacing(path, overwrite=overwrite) as draft:
        draft.write_bytes(data)


def check_version(path: Path, found: object, known: int) -> None:
    """Refuse a file whose format is not a number from 1 to `known`."""
    if type(found) is not int or found < 1:
        raise VoicecmdError(f"{path} is damaged: its version is {found!r}.")
    if found > known:
        raise VoicecmdError(f"{path} is from a newer voicecmd (format {found}). Upgrade to open it.")
