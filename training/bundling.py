"""Writes the bundle that voicecmd ships."""

import json
import zlib
from pathlib import Path

from voicecmd.acoustic import bundle

FOLDER = Path(__file__).parents[1] / "assets/bundle"


def seal(languages: list[str] | None = None) -> None:
    """List the folder's files in the manifest as they now are. The languages stay, unless new ones are given."""
    path = FOLDER / bundle.MANIFEST
    manifest = {
        "conventions": bundle.conventions(),
        "languages": languages or json.loads(path.read_text(encoding="utf-8"))["languages"],
        "checksums": {file.name: zlib.crc32(file.read_bytes()) for file in sorted(FOLDER.iterdir()) if file != path},
    }
    path.write_text(json.dumps(manifest, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
    bundle.manifest.cache_clear()
