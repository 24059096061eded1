"""The shipped models and all that must agree with them: phone order, frame settings and the decision's parameters."""

import functools
import json
import os
import zlib
from importlib import resources
from typing import Any

from voicecmd.dsp import frames
from voicecmd.errors import VoicecmdError
from voicecmd.phonetics.phones import PHONES, family

MANIFEST = "manifest.json"
STEP_FRAMES = 3  # Both models give one output for this many frames.
STEP_S = STEP_FRAMES * frames.FRAME_S


def conventions() -> dict[str, Any]:
    """Return what the code assumes of the models."""
    return {
        "phones": list(PHONES),
        "rate": frames.RATE,
        "hop": frames.HOP,
        "window": frames.WINDOW,
        "bands": frames.BANDS,
        "step_frames": STEP_FRAMES,
    }


def _bytes(name: str) -> bytes:
    return resources.files("voicecmd.assets").joinpath("bundle", name).read_bytes()


@functools.cache
def manifest() -> dict[str, Any]:
    """Return the bundle's `conventions`, its `languages`, and the `checksums` of its files."""
    found = json.loads(_bytes(MANIFEST))
    if found["conventions"] != conventions():
        raise VoicecmdError("The speech models were made for other phones or frames. Install voicecmd again.")
    return found


def version() -> str:
    """Return a name that changes whenever a model does."""
    return f"{zlib.crc32(json.dumps(manifest()['checksums']).encode()):08x}"


def read(name: str) -> bytes:
    """Return one of the bundle's files, if it is the one that the manifest lists."""
    content = _bytes(name)
    if zlib.crc32(content) != manifest()["checksums"][name]:
        raise VoicecmdError(f"{name} does not belong with the other speech models. Install voicecmd again.")
    return content


def language_index(language: str) -> int:
    """Return the models' number for a language. Number 0 serves all those that they never learnt."""
    known = manifest()["languages"]
    return known.index(family(language)) if family(language) in known else 0


@functools.cache
def session(name: str) -> Any:
    """Return ONNX Runtime's session for a model. Any thread may run it."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read at import: otherwise ONNX Runtime reports its use to its maker.
    try:
        import onnxruntime
    except ImportError as error:
        advice = " It needs Microsoft's Visual C++ Redistributable." if os.name == "nt" else ""
        raise VoicecmdError(f"ONNX Runtime cannot be loaded: {error}.{advice}") from None

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # It would keep a plan for every length of utterance.
    return onnxruntime.InferenceSession(read(name), options, providers=["CPUExecutionProvider"])
