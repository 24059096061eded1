"""The phrases that control listening itself, in the vocabulary's language."""

from collections.abc import Sequence

from voicecmd.phonetics.phones import family
from voicecmd.vocabulary.commands import Command, Vocabulary

SLEEP = "sleep"
WAKE = "wake"
CANCEL = "cancel"
CHOOSE = "choose"  # Followed by a number.
YES = "yes"
NO = "no"
HELP = "help"
NAMES = (SLEEP, WAKE, CANCEL, CHOOSE, YES, NO, HELP)  # Those that a user may reword.
NUMBER = "number"  # A bare one: of a choice, or of a cell of the grid.

CHOICES = 5
CELLS = 9

# For each of NAMES, the phrase to show, and after a bar any other that is heard as well.
_DEFAULTS = {
    "en": (
        "go to sleep|stop listening",
        "wake up|wake up and listen",
        "never mind",
        "choose",
        "yes|confirm",
        "no|cancel",
        "what can I say",
    ),
    "ru": (
        "хватит слушать|засыпай",
        "проснись|проснись и слушай",
        "отбой",
        "вариант",
        "да|подтверждаю",
        "нет|отмена",
        "что можно сказать",
    ),
    "es": (
        "deja de escuchar|ve a dormir",
        "despierta|despierta y escucha",
        "olvídalo",
        "opción",
        "sí|confirmar",
        "no|cancelar",
        "qué puedo decir",
    ),
    "fr": (
        "arrête d'écouter|va dormir",
        "réveille-toi|réveille-toi et écoute",
        "laisse tomber",
        "choix",
        "oui|confirmer",
        "non|annuler",
        "que puis-je dire",
    ),
    "de": (
        "geh schlafen|nicht mehr zuhören",
        "wach auf|wach auf und hör zu",
        "vergiss es",
        "Auswahl",
        "ja|bestätigen",
        "nein|abbrechen",
        "was kann ich sagen",
    ),
    "uk": ("досить слухати", "прокинься і слухай", "відбій", "варіант", "так", "ні", "що можна сказати"),
    "it": ("smetti di ascoltare", "svegliati e ascolta", "lascia stare", "scelta", "sì", "no", "cosa posso dire"),
    "pt": ("pare de ouvir", "acorde e escute", "deixa para lá", "opção", "sim", "não", "o que posso dizer"),
    "nl": ("stop met luisteren", "word wakker en luister", "laat maar", "keuze", "ja", "nee", "wat kan ik zeggen"),
    "pl": ("przestań słuchać", "obudź się i słuchaj", "nieważne", "wariant", "tak", "nie", "co mogę powiedzieć"),
    "cs": ("přestaň poslouchat", "probuď se a poslouchej", "nech to být", "volba", "ano", "ne", "co můžu říct"),
    "ro": ("nu mai asculta", "trezește-te și ascultă", "lasă baltă", "varianta", "da", "nu", "ce pot să spun"),
    "tr": ("dinlemeyi bırak", "uyan ve dinle", "boş ver", "seçenek", "evet", "hayır", "ne söyleyebilirim"),
}


def _phrasings(name: str, vocabularies: Sequence[Vocabulary]) -> list[str]:
    """Return the user's own phrases for a control or, where there are none, the language's."""
    own = [vocabulary.controls[name] for vocabulary in vocabularies if vocabulary.controls.get(name)]
    defaults = _DEFAULTS.get(family(vocabularies[0].language), _DEFAULTS["en"])
    return list(dict.fromkeys(own)) or defaults[NAMES.index(name)].split("|")


def phrases_of(*vocabularies: Vocabulary) -> dict[str, str]:
    """Return the phrase to show for each of NAMES, in the first vocabulary's language."""
    alike = _by_language(vocabularies)[0]
    return {name: _phrasings(name, alike)[0] for name in NAMES}


def _by_language(vocabularies: Sequence[Vocabulary]) -> list[list[Vocabulary]]:
    grouped: dict[str, list[Vocabulary]] = {}
    for vocabulary in vocabularies:
        grouped.setdefault(family(vocabulary.language), []).append(vocabulary)
    return list(grouped.values())


def _commands(vocabularies: Sequence[Vocabulary]) -> tuple[Command, ...]:
    said = [(name, text) for name in NAMES if name != CHOOSE for text in _phrasings(name, vocabularies)]
    for choose in _phrasings(CHOOSE, vocabularies):
        said += [(CHOOSE, f"{choose} {number}") for number in range(1, CHOICES + 1)]
    said += [(NUMBER, str(number)) for number in range(1, CELLS + 1)]
    return tuple(Command(text, group=name, plain=True) for name, text in said)


def vocabularies_for(vocabularies: Sequence[Vocabulary]) -> tuple[Vocabulary, ...]:
    """Return a vocabulary of control phrases for each language. A command's group is its control's name."""
    return tuple(Vocabulary(alike[0].language, _commands(alike)) for alike in _by_language(vocabularies))


def number_of(control: Command) -> int:
    """Return the number that ends a CHOOSE or NUMBER phrase."""
    return int(control.phrase[-1])
