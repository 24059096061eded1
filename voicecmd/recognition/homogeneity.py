"""The papers' method alone, with no neural model: a vowel for each syllable, and criterion (21) on taught takes."""

import math
from collections.abc import Sequence

import numpy as np

from voicecmd.decoding.alignment import align
from voicecmd.decoding.lexicon import Lexicon
from voicecmd.decoding.search import Search
from voicecmd.dsp import syllables
from voicecmd.dsp.frames import Audio
from voicecmd.errors import VoicecmdError
from voicecmd.matching.templates import Template
from voicecmd.phonetics.phones import BLANK
from voicecmd.profile.store import Profile, Selection
from voicecmd.recognition import speaker
from voicecmd.recognition.decision import CANDIDATES
from voicecmd.recognition.method import Outlook, Priors, Ranking, Scored, Tick
from voicecmd.recognition.results import Prior
from voicecmd.settings import Settings
from voicecmd.vocabulary import phrases
from voicecmd.vocabulary.commands import Vocabulary

_SLIP = -4.5  # The log score of a missed or an extra syllable.
_LEAST_MEMBERSHIP = 0.01
_SHORTLIST = 16
_CHANCE_PER_SYLLABLE = 1.3  # Nats: how well some other word's vowel fits by luck.


def syllable_scores(fits: np.ndarray) -> np.ndarray:
    """Return steps for the search: one for each syllable and, around each, one in which to pass a missed vowel."""
    scores = np.full((2 * len(fits) + 1, fits.shape[1]), _SLIP, np.float32)
    scores[1::2] = np.log(np.minimum(fits + _LEAST_MEMBERSHIP, 1))
    scores[1::2, BLANK] = _SLIP
    scores[::2, BLANK] = 0
    return scores


class Homogeneity:
    """Implements `Method`."""

    lag_s = 0.0
    usual_pause_s = 0.0

    def __init__(self, vocabularies: Sequence[Vocabulary], profile: Profile | Selection, settings: Settings) -> None:
        language = vocabularies[0].language
        self.vowels = speaker.enrolled_vowels(profile.recordings(language), language, settings.front_end)
        self.takes = speaker.taught_templates(profile, language)
        if not (self.vowels or self.takes):
            raise VoicecmdError(
                f"The homogeneity method needs your vowels or takes: run `voicecmd enrol --language {language}`, "
                "or `voicecmd teach`."
            )
        self.hears_sounds = self.takes is not None
        self.lexicon = Lexicon(vocabularies, vowels_only=True)

    def reset(self) -> None:
        """There is nothing to forget."""

    def hear(self, ticks: Sequence[Tick]) -> list[Tick]:
        """Take any loud sound for speech."""
        return [tick._replace(speech=(tick.loud, tick.loud)) for tick in ticks]

    def begin(self) -> "HomogeneityDecoding":
        """Start on an utterance."""
        return HomogeneityDecoding(self)


class HomogeneityDecoding:
    """Implements `Decoding`."""

    def __init__(self, method: Homogeneity) -> None:
        self.ticks: list[Tick] = []
        self._method = method

    def follow(self, tick: Tick) -> None:
        """Keep the sound, which is all that this method needs."""
        self.ticks.append(tick)

    def outlook(self) -> Outlook:
        """Vowels say too little to rule out another syllable, so with them an utterance is always unfinished."""
        if self._method.vowels:
            return Outlook(-math.inf, 0, 0)
        return Outlook(0, -math.inf, 2 * len(self.ticks))

    def rank(self, priors: Priors, noise: np.ndarray, *, quick: bool = False) -> tuple[Ranking, list[Ranking]]:
        """Score taught commands by their takes, and the others by their vowels. Commands do not chain."""
        if not self.ticks:
            return Ranking([]), []
        audio = Audio.joined([tick.audio for tick in self.ticks])
        spelled = self._by_vowels(audio, priors, noise)
        takes = self._method.takes
        if not takes or not (query := Template.of(audio, noise)):
            return Ranking(spelled), []
        match = takes.match(query)
        taught = [
            Scored(hypothesis, log_odds, by_takes=True)
            for text, log_odds in list(match.log_odds.items())[:CANDIDATES]
            for hypothesis in self._method.lexicon.find(text)
        ]
        untaught = [each for each in spelled if phrases.key(each.hypothesis.match.text) not in match.log_odds]
        return Ranking(taught + untaught, unfinished_log_odds=match.unfinished_log_odds), []

    def _by_vowels(self, audio: Audio, priors: Priors, noise: np.ndarray) -> list[Scored]:
        vowels = self._method.vowels
        lexicon = self._method.lexicon
        if not vowels or not (found := syllables.find(audio.power, noise)):
            return []
        scores = syllable_scores(vowels.fits(audio, found, noise))
        search = Search(lexicon.graph).advance(scores)
        shortlist = lexicon.shortlist(search, lambda entry: priors(entry) is not Prior.ABSENT, _SHORTLIST, -4 * _SLIP)
        if not shortlist:
            return []
        totals = align([b"".join(word.labels for word in each.words) for each in shortlist], [scores]).totals[0]
        chance = _CHANCE_PER_SYLLABLE * len(found) - math.log(lexicon.size) / 2
        return [Scored(each, float(total) - each.cost + chance) for each, total in zip(shortlist, totals, strict=True)]
