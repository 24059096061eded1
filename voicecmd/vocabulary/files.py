"""Opening and saving vocabularies: TOML, tables, plain lists, and the shipped ones by name."""

import dataclasses
from importlib import resources
from pathlib import Path

from voicecmd import storage
from voicecmd.errors import VoicecmdError
from voicecmd.phonetics import espeak
from voicecmd.vocabulary import tables, toml_format
from voicecmd.vocabulary.commands import LARGEST_FILE, Vocabulary


def shipped() -> dict[str, Path]:
    folder = Path(str(resources.files("voicecmd.vocabularies")))
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def locate(name: str | Path) -> Path:
    """Return the file of that path or, failing that, the shipped vocabulary of that name."""
    path = Path(name) if Path(name).is_file() else shipped().get(str(name))
    if path is None:
        raise VoicecmdError(f"There is no vocabulary file {name}. The shipped ones are {', '.join(shipped())}.")
    if path.stat().st_size > LARGEST_FILE:
        raise VoicecmdError(f"{path} is larger than the {LARGEST_FILE >> 20} MB that a vocabulary may be.")
    return path.resolve()


def read_rows(path: Path, encoding: str) -> tables.Rows:
    """Return the rows of a table, or the lines of a plain list as rows of one cell."""
    if locate(path).suffix.lower() in tables.SUFFIXES:
        return tables.read_rows(path, encoding)
    return [(c.line, [c.phrase]) for c in Vocabulary.of(storage.read_text(path, encoding).split("\n"), "").commands]


def load(name: str | Path, language: str = "", *, column: str = "", encoding: str = "utf-8-sig") -> Vocabulary:
    """Open a vocabulary. `language` is needed where the file names none, and overrides one that it does."""
    path = locate(name)
    suffix = path.suffix.lower()
    try:
        if suffix in tables.SUFFIXES:
            vocabulary = Vocabulary("", tables.commands_in(tables.read_rows(path, encoding), column))
        elif suffix == ".toml":
            vocabulary = toml_format.loads(storage.read_text(path, encoding))
        else:
            vocabulary = Vocabulary.of(storage.read_text(path, encoding).split("\n"), "")
    except VoicecmdError as error:
        raise VoicecmdError(str(error) if str(path) in str(error) else f"{path}: {error}") from None
    if not (language or vocabulary.language):
        raise VoicecmdError(f"{path} names no language. Give one, such as --language en-us.")
    return dataclasses.replace(vocabulary, language=espeak.language_code(language or vocabulary.language))


def save(vocabulary: Vocabulary, path: Path) -> None:
    storage.write(path, toml_format.dumps(vocabulary).encode())


def stamp(path: Path) -> tuple[int, int, int] | None:
    """Return what changes when a file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
