"""The file format of a profile: one SQLite database, which makes each change atomic across processes.

The table `recordings` holds all that matters. The table `digests` spares a listing from reading the sound; a recording
that it lacks is fingerprinted when it is listed.
"""

import contextlib
import functools
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

from voicecmd import storage
from voicecmd.dsp.frames import RATE
from voicecmd.errors import VoicecmdError
from voicecmd.profile.recordings import KINDS, LONGEST_S, PCM, DeletedError, Recording, digest_of
from voicecmd.vocabulary import phrases

VERSION = 1

_PATIENCE_S = 20
_RECORDINGS = """CREATE TABLE recordings (
    id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, language TEXT NOT NULL, text TEXT NOT NULL,
    pcm BLOB NOT NULL
)"""
_DIGESTS = "CREATE TABLE digests (id INTEGER PRIMARY KEY, digest TEXT NOT NULL)"


@contextlib.contextmanager
def connected(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a database file that exists, commit if all goes well, and close it. What is deleted is overwritten."""
    uri = path.resolve().as_uri()
    if not uri.startswith("file:///"):  # SQLite wants a Windows share's server in the path.
        uri = "file://" + uri.removeprefix("file:")
    with contextlib.closing(sqlite3.connect(f"{uri}?mode=rw", uri=True, timeout=_PATIENCE_S)) as database:
        database.executescript("PRAGMA trusted_schema = OFF; PRAGMA secure_delete = ON")
        with database:
            yield database


def ensure_file(path: Path) -> None:
    """Make an empty file, and its folder, for their owner alone. One that exists is left untouched."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(0o600)


def _has_table(database: sqlite3.Connection, statement: str) -> bool:
    """Say whether this very statement made a table. Anything else, such as a view, could yield rows without end."""
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE sql = ?", (statement,)).fetchone())


def _is_blank(database: sqlite3.Connection) -> bool:
    return not database.execute("SELECT 1 FROM sqlite_master").fetchone()


def _check_format(database: sqlite3.Connection, path: Path) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        storage.check_version(path, version, VERSION)
    if version != VERSION or not _has_table(database, _RECORDINGS):
        raise VoicecmdError(f"{path} is not a voicecmd profile.")


@contextlib.contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with connected(path) as database:
            database.execute("BEGIN")
            yield database
    except sqlite3.Error as error:
        raise VoicecmdError(f"Cannot read the profile {path}: {error}.") from None


def _is_valid(kind: object, language: object, text: object, size: int) -> bool:
    return (
        kind in KINDS
        and isinstance(language, str)
        and isinstance(text, str)
        and len(text) <= phrases.LONGEST
        and 0 < size <= LONGEST_S * RATE * PCM.itemsize
        and size % PCM.itemsize == 0
    )


def _entries(database: sqlite3.Connection, path: Path) -> Iterator[tuple[int, str, str, str]]:
    """Yield each recording's id, kind, language and text, oldest first, without reading its sound."""
    _check_format(database, path)
    bytes_left = path.stat().st_size
    query = "SELECT id, kind, language, text, typeof(pcm), length(pcm) FROM recordings ORDER BY id"
    for number, kind, language, text, pcm_type, size in database.execute(query):
        if pcm_type != "blob" or not _is_valid(kind, language, text, size) or size > bytes_left:
            raise VoicecmdError(f"{path} is damaged: recording {number} is not valid.")
        bytes_left -= size
        yield number, kind, language, text


def _pcm(database: sqlite3.Connection, number: int) -> bytes:
    row = database.execute("SELECT pcm FROM recordings WHERE id = ?", (number,)).fetchone()
    return row[0] if row else b""


def _read_pcm(path: Path, number: int, digest: str) -> bytes:
    if path.exists():
        with _reading(path) as database:
            pcm = b"" if _is_blank(database) else _pcm(database, number)
        if digest_of(pcm) == digest:
            return pcm
    raise DeletedError(f"Recording {number} is no longer in {path}.")


def recordings(path: Path) -> list[Recording]:
    """List a profile's recordings, oldest first. Each reads its sound when asked."""
    if not path.exists():
        return []
    with _reading(path) as database:
        if _is_blank(database):
            return []
        digests = dict(database.execute("SELECT id, digest FROM digests")) if _has_table(database, _DIGESTS) else {}
        found = []
        for number, kind, language, text in _entries(database, path):
            digest = digests.get(number) or digest_of(_pcm(database, number))
            read_pcm = functools.partial(_read_pcm, path, number, digest)
            found.append(Recording(kind, language, text, digest, read_pcm, number))
        return found


def streamed(path: Path) -> Iterator[Recording]:
    """Yield a file's recordings as they were at one moment, with one sound in memory at a time. They have no ids."""
    with _reading(path) as database:
        for number, kind, language, text in _entries(database, path):
            pcm = _pcm(database, number)
            yield Recording(kind, language, text, digest_of(pcm), functools.partial(bytes, pcm))


class Transaction:
    """The changes that `writing` allows."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def add(self, recording: Recording) -> int:
        """Store a recording and return its id. It keeps the id that it has, unless that has been taken."""
        pcm = recording.read_pcm()
        if not _is_valid(recording.kind, recording.language, recording.text, len(pcm)):
            raise VoicecmdError(
                f"A recording lasts up to {LONGEST_S} s, and its text has up to {phrases.LONGEST} characters."
            )
        keeps_id = recording.id and self._digest(recording.id) is None
        cursor = self._database.execute(
            "INSERT INTO recordings VALUES (?, ?, ?, ?, ?)",
            (recording.id if keeps_id else None, recording.kind, recording.language, recording.text, pcm),
        )
        self._database.execute("REPLACE INTO digests VALUES (?, ?)", (cursor.lastrowid, recording.digest))
        return cursor.lastrowid or 0

    def held(self, recordings: Iterable[Recording]) -> list[Recording]:
        """Return those of some listed recordings that are still there."""
        return [recording for recording in recordings if self._digest(recording.id) == recording.digest]

    def pcm(self, recording: Recording) -> bytes:
        """Return the sound of a recording that is held."""
        return _pcm(self._database, recording.id)

    def remove(self, recording: Recording) -> None:
        """Delete a recording that is held."""
        self._database.execute("DELETE FROM recordings WHERE id = ?", (recording.id,))
        self._database.execute("DELETE FROM digests WHERE id = ?", (recording.id,))

    def relabel(self, recording: Recording, text: str) -> None:
        """Give a recording that is held another text."""
        if len(text) > phrases.LONGEST:
            raise VoicecmdError(f"A recording's text has up to {phrases.LONGEST} characters.")
        self._database.execute("UPDATE recordings SET text = ? WHERE id = ?", (text, recording.id))

    def _digest(self, number: int) -> str | None:
        query = "SELECT digest FROM digests JOIN recordings USING (id) WHERE id = ?"
        row = self._database.execute(query, (number,)).fetchone()
        return row[0] if row else None


def _complete_digests(database: sqlite3.Connection) -> None:
    if not _has_table(database, _DIGESTS):
        database.execute(_DIGESTS)
    query = "SELECT id FROM recordings WHERE id NOT IN (SELECT id FROM digests)"
    for (number,) in database.execute(query).fetchall():
        database.execute("INSERT INTO digests VALUES (?, ?)", (number, digest_of(_pcm(database, number))))


@contextlib.contextmanager
def writing(path: Path) -> Iterator[Transaction]:
    """Change a profile whole or not at all, making its file if need be."""
    try:
        ensure_file(path)
        with connected(path) as database:
            database.execute("BEGIN IMMEDIATE")
            if _is_blank(database):
                database.execute(_RECORDINGS)
                database.execute(f"PRAGMA user_version = {VERSION}")
            _check_format(database, path)
            _complete_digests(database)
            yield Transaction(database)
    except sqlite3.Error as error:
        raise VoicecmdError(f"Cannot save the profile {path}: {error}.") from None
    except OSError as error:
        raise VoicecmdError(f"Cannot save the profile {path}: {error.strerror}.") from None


def delete(path: Path) -> None:
    """Delete a database file, with any journal that a killed process left."""
    path.unlink(missing_ok=True)
    path.with_name(f"{path.name}-journal").unlink(missing_ok=True)


@contextlib.contextmanager
def expendable(path: Path, schema: str) -> Iterator[sqlite3.Connection]:
    """Open a database that a profile can do without, making it if need be. A damaged one is deleted.

    Raises:
        OSError: for any failure, which the caller is expected to live with.
    """
    ensure_file(path)
    try:
        with connected(path) as database:
            database.executescript(f"PRAGMA synchronous = OFF; {schema}")
            yield database
    except sqlite3.Error as error:
        if not isinstance(error, sqlite3.OperationalError):  # Which is for a lock, a full disk and the like.
            delete(path)
        raise OSError(f"{path}: {error}") from error
