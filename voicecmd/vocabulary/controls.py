"""The phrases that control listening itself, in the vocabulary's language."""

from voicecmd.phonetics.phones import family
from voicecmd.vocabulary.commands import Vocabulary

CHOICES = 3
NAMES = ("sleep", "wake", "cancel", "choose")
_DEFAULTS = {
    "en": ("stop listening", "wake up and listen", "never mind", "choose"),
    "ru": ("хватит слушать", "проснись и слушай", "отбой", "вариант"),
    "uk": ("досить слухати", "прокинься і слухай", "відбій", "варіант"),
    "es": ("deja de escuchar", "despierta y escucha", "olvídalo", "opción"),
    "it": ("smetti di ascoltare", "svegliati e ascolta", "lascia stare", "scelta"),
    "pt": ("pare de ouvir", "acorde e escute", "deixa para lá", "opção"),
    "fr": ("arrête d'écouter", "réveille-toi et écoute", "laisse tomber", "choix"),
    "de": ("nicht mehr zuhören", "wach auf und hör zu", "vergiss es", "Auswahl"),
    "nl": ("stop met luisteren", "word wakker en luister", "laat maar", "keuze"),
    "pl": ("przestań słuchać", "obudź się i słuchaj", "nieważne", "wariant"),
    "cs": ("přestaň poslouchat", "probuď se a poslouchej", "nech to být", "volba"),
    "ro": ("nu mai asculta", "trezește-te și ascultă", "lasă baltă", "varianta"),
    "tr": ("dinlemeyi bırak", "uyan ve dinle", "boş ver", "seçenek"),
}


def phrases_of(vocabulary: Vocabulary) -> dict[str, str]:
    """Return the phrase for each of NAMES. `choose` is followed by a number."""
    defaults = _DEFAULTS.get(family(vocabulary.language), _DEFAULTS["en"])
    return {name: vocabulary.controls.get(name) or phrase for name, phrase in zip(NAMES, defaults, strict=True)}
