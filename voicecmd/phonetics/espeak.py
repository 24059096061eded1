"""eSpeak NG through its C interface: languages, IPA and synthesis. Safe from any thread."""

import ctypes
import difflib
import functools
import importlib.metadata
import itertools
import re
import shutil
import sys
import tempfile
import threading
from pathlib import Path

import espeakng_loader
import numpy as np
import platformdirs
import soxr

from voicecmd.dsp.frames import RATE
from voicecmd.errors import VoicecmdError

_OWN_RATE = 22050
SEPARATOR = "_"
LINK = "‿"  # Ends a text whose last word leans on one that follows, as the article in "a‿" does.

# Listed, but of no use: Faroese, Karakalpak and Xextan have no dictionary, Cherokee reads none of its syllabary,
# Hebrew has no vowels, and Thai, Burmese, Shan and Konkani misread their vowel signs.
_UNREADABLE = ("fo", "kaa", "xex", "chr", "he", "th", "my", "shn", "kok")
_TONAL = ("cmn", "zh", "yue", "hak", "vi")  # eSpeak NG writes their third tone as the vowel ɜ.
# Its Cantonese is in Jyutping, not IPA.
_JYUTPING = {"aa": "a", "oe": "œ", "eo": "ɵ", "yu": "y", "nɡ": "ŋ", "c": "ts", "z": "ts"}

# From speak_lib.h.
_SYNCHRONOUS = 2
_DONT_EXIT = 0x8000
_UTF8 = 1
_IPA = 2
_BY_CHARACTER = 1
_WORDS_PER_MINUTE = 1
_PITCH = 3

_Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.POINTER(ctypes.c_short), ctypes.c_int, ctypes.c_void_p)
_lock = threading.RLock()  # The library keeps its voice and buffers in globals.


class _Voice(ctypes.Structure):
    _fields_ = (("name", ctypes.c_char_p), ("languages", ctypes.c_void_p), ("identifier", ctypes.c_char_p))


def _data_folder() -> Path:
    """Return the data's folder. On Windows, eSpeak NG opens only ASCII paths, so from any other it is copied once."""
    folder = Path(espeakng_loader.get_data_path())
    if sys.platform != "win32" or str(folder).isascii():
        return folder
    version = importlib.metadata.version("espeakng-loader")
    copy = Path(platformdirs.site_data_dir("voicecmd", appauthor=False), f"espeak-{version}", folder.name)
    try:
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=copy.parent) as draft:
                shutil.copytree(folder, Path(draft, folder.name)).rename(copy)
    except OSError as error:
        raise VoicecmdError(f"eSpeak NG needs its data under an ASCII path, and {copy} failed: {error}") from None
    return copy


@functools.cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(espeakng_loader.get_library_path())
    data = _data_folder()
    if library.espeak_Initialize(_SYNCHRONOUS, 0, bytes(data), _DONT_EXIT) != _OWN_RATE:
        raise VoicecmdError(f"eSpeak NG cannot read its data in {data}. Install under a shorter path.")
    library.espeak_ListVoices.restype = ctypes.POINTER(ctypes.POINTER(_Voice))
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    return library


@functools.cache
def _voices() -> dict[str, tuple[str, str]]:
    """Return each language code's name and voice file. A voice lists (priority, code) pairs, its own code first."""
    found = []
    with _lock:
        for voice in itertools.takewhile(bool, _library().espeak_ListVoices(None)):
            address = voice.contents.languages
            while entry := ctypes.string_at(address):
                own = address == voice.contents.languages
                names = voice.contents.name.decode(), voice.contents.identifier.decode()
                found.append((not own, entry[0], entry[1:].decode().lower(), names))
                address += len(entry) + 1
    return {code: names for *_, code, names in sorted(found, reverse=True)}


def can_read(language: str) -> bool:
    """Tell whether a language's readings are fit to listen for. In any other, commands must be taught."""
    return language.split("-")[0] not in _UNREADABLE


def languages() -> dict[str, str]:
    """Return the name of every language that eSpeak NG can read, by code."""
    return {code: name for code, (name, _) in sorted(_voices().items()) if can_read(code)}


def language_code(language: str) -> str:
    """Return the code that eSpeak NG knows a language by, such as `en-us` for `en_US`."""
    code = language.strip().lower().replace("_", "-")
    if code not in _voices():
        close = difflib.get_close_matches(code, languages())
        hint = f"Did you mean {', '.join(close)}? " if close else ""
        raise VoicecmdError(f"Unknown language {language!r}. {hint}`voicecmd languages` lists them.")
    return code


@functools.lru_cache(maxsize=1)
def _select(language: str, variant: str) -> None:
    voice = _voices()[language_code(language)][1] + (f"+{variant}" if variant else "")
    if _library().espeak_SetVoiceByName(voice.encode()):
        raise VoicecmdError(f"eSpeak NG cannot load the voice {voice}.")
    # Each change of voice waits in a ring of commands that only synthesis empties. A full ring garbles all speech.
    _speak("")


def _speak(text: str) -> np.ndarray:
    """Return 16-bit samples at _OWN_RATE, in the selected voice."""
    chunks = [np.zeros(0, np.int16)]

    @_Callback
    def collect(samples: "ctypes._Pointer[ctypes.c_short]", count: int, _events: int) -> int:
        if count > 0:
            chunks.append(np.ctypeslib.as_array(samples, (count,)).copy())
        return 0

    encoded = text.encode()
    _library().espeak_SetSynthCallback(collect)
    _library().espeak_Synth(encoded, ctypes.c_size_t(len(encoded) + 1), 0, _BY_CHARACTER, 0, _UTF8, None, None)
    return np.concatenate(chunks)


def ipa(text: str, language: str) -> str:
    """Return IPA with spaces between words and SEPARATOR between sounds."""
    if not can_read(language):
        return ""
    if text.endswith(LINK):
        following = "book" if text[:-1].isascii() else "дом"
        return ipa(f"{text[:-1]} {following}", language).rpartition(" ")[0]
    sounds = _phonemes(text.replace(LINK, " "), language)
    if language.split("-")[0] in _TONAL:
        sounds = sounds.replace("ɜ", "")
    if language.endswith("yue"):
        sounds = re.sub("|".join(_JYUTPING), lambda found: _JYUTPING[found[0]], sounds)
    return sounds


def _phonemes(text: str, language: str) -> str:
    cursor = ctypes.c_char_p(text.replace("\0", " ").encode(errors="replace"))
    clauses = []
    with _lock:
        _select(language, "")
        while cursor.value:
            clause = _library().espeak_TextToPhonemes(ctypes.byref(cursor), _UTF8, _IPA | ord(SEPARATOR) << 8)
            clauses.append((clause or b"").decode(errors="replace"))
    return " ".join(clauses)


def synthesise(
    text: str, language: str, *, variant: str = "", words_per_minute: int = 150, pitch: int = 50
) -> np.ndarray:
    """Return synthetic speech at RATE. `variant` is a voice such as `m3` or `f2`."""
    with _lock:
        _select(language, variant)
        _library().espeak_SetParameter(_WORDS_PER_MINUTE, words_per_minute, 0)
        _library().espeak_SetParameter(_PITCH, pitch, 0)
        samples = _speak(text)
    return soxr.resample(samples / np.float32(32768), _OWN_RATE, RATE)
