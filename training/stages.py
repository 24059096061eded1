"""Stages of a long job. Each is saved, and skipped when its file exists."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any


def stage(path: Path, build: Callable[[], Any]) -> Any:
    """Return what `path` holds, building it first if need be."""
    if path.exists():
        return pickle.loads(path.read_bytes())
    print("building", path.name, flush=True)
    result = build()
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        pickle.dump(result, file)
    partial.replace(path)
    return result
