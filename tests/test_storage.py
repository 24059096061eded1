"""Saving files whole, once, and one writer at a time."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from voicecmd import VoicecmdError, storage


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "files" / "notes.txt"
    storage.write(path, b"0")
    return path


def test_a_file_is_not_overwritten_unless_that_is_allowed(path):
    with pytest.raises(VoicecmdError, match="already exists"):
        storage.write(path, b"1", overwrite=False)
    assert path.read_bytes() == b"0"


def test_a_killed_save_keeps_the_file_and_the_next_leaves_no_draft(path):
    script = f"""
import os, pathlib
from voicecmd import storage
with storage.replacing(pathlib.Path({str(path)!r})) as draft:
    draft.write_text("half")
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9
    assert path.read_bytes() == b"0"
    storage.write(path, b"1")
    assert list(path.parent.iterdir()) == [path]


def test_changes_under_the_lock_lose_nothing(path):
    def add_one(_):
        with storage.locked(path):
            storage.write(path, b"%d" % (int(path.read_text()) + 1))

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(add_one, range(12)))
    assert path.read_text() == "12"
