"""A disk cache of what is slow to derive from recordings. Without it a profile opens all the same, only more slowly."""

import contextlib
import json
import logging
import math
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from voicecmd import storage
from voicecmd.profile import database
from voicecmd.profile.recordings import DeletedError, Recording

Arrays = dict[str, np.ndarray]

SUFFIX = ".derived"
_BATCH = 200  # Results that are saved together, so that an interrupted analysis is not lost.
# `sources` holds, as a JSON list, the identities of the recordings that an entry came from.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS entries (
    name TEXT, key TEXT, version TEXT, sources TEXT, layout TEXT, checksum INTEGER, data BLOB, PRIMARY KEY (name, key)
)"""
_JOINT = ""  # The key of an entry that comes from a set of recordings.

_log = logging.getLogger(__name__)


def _packed(arrays: Arrays) -> tuple[str, int, bytes]:
    """Return a layout, a checksum and the bytes. NumPy's own formats take too long to open by the thousand."""
    layout = json.dumps([(name, array.dtype.str, array.shape) for name, array in arrays.items()])
    data = b"".join(array.tobytes() for array in arrays.values())
    return layout, _checksum(layout, data), data


def _checksum(layout: str, data: bytes) -> int:
    return zlib.crc32(data, zlib.crc32(layout.encode()))


def _unpacked(layout: str, data: bytes) -> Arrays:
    arrays = {}
    offset = 0
    for name, dtype, shape in json.loads(layout):
        arrays[name] = np.frombuffer(data, dtype, math.prod(shape), offset).reshape(shape)
        offset += arrays[name].nbytes
    return arrays


class Derived:
    """Named arrays, kept beside a profile for as long as the recordings that they came from.

    Arrays that come from the cache are read-only. Any change of `version`, such as a new model, derives them again.

    Args:
        profile_path: the profile's file, or None to keep nothing.
        keeps_joint: False for a part of a profile, whose joint results must not displace the whole one's.
    """

    def __init__(self, profile_path: Path | None = None, *, keeps_joint: bool = True) -> None:
        self._profile_path = profile_path
        self._keeps_joint = keeps_joint

    def each(
        self, name: str, version: str, recordings: Sequence[Recording], compute: Callable[[Recording], Arrays]
    ) -> dict[Recording, Arrays]:
        """Return what `compute` makes of each recording, in order. One that is deleted meanwhile is left out."""
        known = self._load(name, version, [recording.identity for recording in recordings])
        missing = [recording for recording in dict.fromkeys(recordings) if recording.identity not in known]
        for start in range(0, len(missing), _BATCH):
            fresh = {}
            for recording in missing[start : start + _BATCH]:
                with contextlib.suppress(DeletedError):
                    fresh[recording.identity] = compute(recording)
            self._save(name, version, fresh, {identity: [identity] for identity in fresh})
            known |= fresh
        return {recording: known[recording.identity] for recording in recordings if recording.identity in known}

    def joint(self, name: str, version: str, recordings: Sequence[Recording], compute: Callable[[], Arrays]) -> Arrays:
        """Return what `compute` makes of exactly these recordings together. Only a name's latest result is kept."""
        identities = [recording.identity for recording in recordings]
        version = storage.digest((version, identities))
        if known := self._load(name, version, [_JOINT]):
            return known[_JOINT]
        arrays = compute()
        if self._keeps_joint and identities:
            self._save(name, version, {_JOINT: arrays}, {_JOINT: identities})
        return arrays

    def prune(self) -> None:
        """Delete whatever came from a recording that the profile no longer holds."""
        if not self._exists():
            return
        with self._tolerating(), self._opened() as cache:
            cache.execute("BEGIN IMMEDIATE")
            held = self._held()
            entries = cache.execute("SELECT rowid, sources FROM entries").fetchall()
            stale = [(number,) for number, sources in entries if not held.issuperset(json.loads(sources))]
            cache.executemany("DELETE FROM entries WHERE rowid = ?", stale)

    def _exists(self) -> bool:
        return self._profile_path is not None and self._profile_path.with_suffix(SUFFIX).exists()

    def _held(self) -> set[str]:
        assert self._profile_path
        return {recording.identity for recording in database.recordings(self._profile_path)}

    def _opened(self) -> contextlib.AbstractContextManager[sqlite3.Connection]:
        assert self._profile_path
        return database.expendable(self._profile_path.with_suffix(SUFFIX), _SCHEMA)

    @contextlib.contextmanager
    def _tolerating(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            _log.info("Going on without the profile's cache: %s", error)

    def _load(self, name: str, version: str, keys: Sequence[str]) -> dict[str, Arrays]:
        found: dict[str, Arrays] = {}
        if not self._exists():
            return found
        query = "SELECT layout, checksum, data FROM entries WHERE name = ? AND key = ? AND version = ?"
        with self._tolerating(), self._opened() as cache:
            cache.execute("BEGIN")
            for key in keys:
                for layout, checksum, data in cache.execute(query, (name, key, version)):
                    if checksum == _checksum(layout, data):
                        found[key] = _unpacked(layout, data)
        return found

    def _save(self, name: str, version: str, results: Mapping[str, Arrays], sources: Mapping[str, list[str]]) -> None:
        if not (self._profile_path and self._profile_path.exists()):
            return
        with self._tolerating(), self._opened() as cache:
            # Under this lock, a recording is either seen to be gone or is pruned afterwards.
            cache.execute("BEGIN IMMEDIATE")
            held = self._held()
            for key, arrays in results.items():
                if held.issuperset(sources[key]):
                    row = (name, key, version, json.dumps(sources[key]), *_packed(arrays))
                    cache.execute("REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)", row)
