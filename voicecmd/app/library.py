"""The user's own vocabularies, kept beside the profiles, and what a new one can start from."""

import itertools
from pathlib import Path

from voicecmd import storage
from voicecmd.app.approval import Approvals
from voicecmd.phonetics.phones import family
from voicecmd.vocabulary import files
from voicecmd.vocabulary.commands import Command, Vocabulary
from voicecmd.vocabulary.steps import Step

TYPE_PHRASE = (Step("type", ("{phrase}",)),)


def starters(language: str) -> list[str]:
    """Return the names that `start` takes, the most useful first."""
    shipped = [name for name in files.shipped() if name.endswith(f"-{family(language)}")]
    return [*sorted(shipped, key=lambda name: not name.startswith("desk")), "numbers", "empty"]


def keep(vocabulary: Vocabulary, name: str) -> Path:
    """Save a vocabulary under a name that is not yet taken."""
    stems = itertools.chain([name], (f"{name} {number}" for number in itertools.count(2)))
    paths = (storage.home() / "vocabularies" / f"{stem}.toml" for stem in stems)
    path = next(path for path in paths if not path.exists())
    files.save(vocabulary, path, overwrite=False)
    return path


def start(name: str, language: str) -> Path:
    """Make the user a copy of a starter, with its actions approved. A shipped one has a language of its own."""
    if name in files.shipped():
        vocabulary = files.load(files.shipped()[name], language)
    else:
        vocabulary = Vocabulary(language, (Command("{0..100}"),) if name == "numbers" else (), action=TYPE_PHRASE)
    path = keep(vocabulary, "commands" if name == "empty" else name)
    Approvals(path).grant(vocabulary, vocabulary.commands)
    return path


def editable(name: str | Path) -> Path:
    """Return a file to open in the editor: the user's own copy of a shipped vocabulary, or else the file itself."""
    path = files.locate(name)
    return start(path.stem, "") if path in map(Path.resolve, files.shipped().values()) else path
