"""Made sessions: a vocabulary, perhaps a profile, and real speech that is listed, unlisted or one word off."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import wordfreq

from training import acoustics, cuts
from training.encoder import examples
from training.encoder.prepare import Timed
from voicecmd import Command, Vocabulary
from voicecmd.dsp.frames import RATE
from voicecmd.phonetics import readings
from voicecmd.phonetics.phones import BLANK, family
from voicecmd.vocabulary import phrases
from voicecmd.vocabulary.steps import Step

_TRIALS = 30  # In a session.
_LISTED = 0.6
_NEAR_MISSES = 0.55  # Of unlisted phrases, which get a listed near miss.
_NEAR_WORDS = 0.15  # The same for single words, which meet neighbours in a long list anyway.
_NEIGHBOURED = 0.15  # Of listed phrases, which get a listed near miss beside them.
LONG_WORD = 6  # Letters.
_KNOWN_WORDS = 8000
_LEAST_WORD_FRAMES = 26
# The share of sessions, by source, and the chance that one uses whole clips.
_SOURCES = {
    "gcompris": (0.2, 1.0),
    "ktuberling": (0.1, 1.0),
    "commonvoice": (0.2, 0.1),
    "librispeech-model-labelled": (0.2, 0.0),
    "speechocean762": (0.2, 0.35),
    "an4": (0.1, 0.2),
}


class Said(NamedTuple):
    """Speech and its words."""

    text: str
    samples: np.ndarray


class Session(NamedTuple):
    """A trial's text is what should be accepted, if the vocabulary has it."""

    vocabulary: Vocabulary
    takes: list[Said]
    trials: list[Said]
    guesses: bool = False  # Its long words are to be read as unknown names are.


def words_of(text: str) -> list[str]:
    """Return a text's words without punctuation. A lone letter, but for the article, is its name."""
    words = re.findall(r"[\w']+", text)
    return [word if word.isupper() and len(word) == 1 else word.lower() for word in words]


@functools.cache
def _known(language: str) -> tuple[list[str], np.ndarray]:
    """Return common words, and for each its counts of phones and of pairs of phones, hashed."""
    words = [word for word in wordfreq.top_n_list(family(language), _KNOWN_WORDS) if word.isalpha() and len(word) > 2]
    return words, np.array([_fingerprint(word, language) for word in words])


def _fingerprint(word: str, language: str) -> np.ndarray:
    labels = np.frombuffer(readings.read(word, language).labels, readings.LABEL).astype(int)
    pairs = np.append(0, labels) * 31 + np.append(labels, 0)
    return np.bincount(np.append(labels * 7, pairs) % 251, minlength=251).astype(np.int8)


class Sessions:
    """Makes sessions from clips of speakers that the encoder has not heard."""

    def __init__(self, clips: list[Timed], noises: list[np.ndarray], seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self._acoustics = acoustics.Acoustics(noises, [c.samples.astype(np.float32) for c in clips[::20]], self.rng)
        self._clips: dict[str, list[Timed]] = defaultdict(list)
        for clip in clips:
            is_word_for_word = (clip.chain == BLANK).sum() - 1 == len(words_of(clip.text))
            if is_word_for_word and family(clip.language) in wordfreq.available_languages():
                self._clips[clip.source].append(clip)

    def _pick(self, items: Sequence):
        return items[self.rng.integers(len(items))]

    def _cut(self, clip: Timed, first: int, count: int) -> Said | None:
        """Return some words of a clip, slowed as words said alone are, unless they were rushed or badly aligned."""
        gaps = np.flatnonzero(clip.chain == BLANK)
        words = words_of(clip.text)
        text = " ".join(words[first : first + count])
        if count >= len(words):
            return Said(text, clip.samples.astype(np.float32))
        start = np.searchsorted(clip.states, gaps[first], "right")
        end = np.searchsorted(clip.states, gaps[first + count])
        if end - start < _LEAST_WORD_FRAMES or examples.is_squeezed(clip, start, end):
            return None
        start = max(start - 5, np.searchsorted(clip.states, gaps[first]))
        end = min(end + 10, np.searchsorted(clip.states, gaps[first + count], "right"))
        plan = np.arange(start, end - 1, 1 / self.rng.uniform(1, 1.35 if count == 1 else 1.1))
        return Said(text, examples.played(clip, plan, self.rng))

    def _by_syllables(self, clip: Timed) -> Said:
        plans = cuts.pieces(clip.chain, clip.states, "syllables", 0, self.rng)
        pause = np.zeros(int(self.rng.uniform(0.1, 0.4) * RATE), np.float32)
        parts = [part for plan in plans for part in (examples.played(clip, plan, self.rng), pause)]
        return Said(" ".join(words_of(clip.text)), np.concatenate(parts[:-1]))

    def _phrase(self, clips: list[Timed], whole: bool) -> Said:
        while True:
            clip = self._pick(clips)
            length = len(words_of(clip.text))
            count = length if whole else min(length, self.rng.choice([1, 1, 1, 1, 2, 2, 2, 3, 4, 6, 9]))
            if length == 1 and self.rng.random() < 0.3:
                return self._by_syllables(clip)
            said = self._cut(clip, self.rng.integers(length - count + 1), count)
            if said and len(said.samples) < 7 * RATE:
                return said

    def _similar(self, word: str, language: str) -> str:
        known, fingerprints = _known(language)
        distances = np.abs(fingerprints - _fingerprint(word, language)).sum(axis=1)
        return known[self._pick(np.argsort(np.where(distances, distances, 99))[:25])]

    def _near_miss(self, text: str, language: str) -> str:
        """Return a text with one word changed for a similar or any other one, or with a word more or fewer."""
        words = text.split()
        known = _known(language)[0]
        lengths = np.array([len(word) ** 2 for word in words])
        place = self.rng.choice(len(words), p=lengths / lengths.sum())
        kind = self.rng.choice(["similar", "other", "more", "fewer"], p=[0.6, 0.26, 0.07, 0.07])
        if kind == "similar":
            words[place] = self._similar(words[place], language)
        elif kind == "more":
            words.insert(place, self._pick(known[:2000]))
        elif kind == "fewer" and len(words) > 1:
            del words[place]
        else:
            words[place] = self._pick(known[:5000])
        return " ".join(words)

    def _heard(self, said: Said, *, quiet: bool) -> Said:
        padded = np.pad(said.samples, (RATE // 3, RATE // 3))
        if quiet:
            hiss = self.rng.standard_normal(len(padded), np.float32) * acoustics.speech_level(padded) / 180
            return Said(said.text, (padded + hiss).astype(np.float16))
        return Said(said.text, self._acoustics.heard(padded, echo=0.3, loud_noise=0.45).astype(np.float16))

    def _filled(self, texts: list[str], language: str, unlisted: set[bytes]) -> Vocabulary:
        """Return a vocabulary of some texts and up to 2,000 more, none of which sounds like an unlisted one."""
        known = _known(language)[0]
        size = int(np.exp(self.rng.uniform(0, np.log(2000))))
        more = [
            self._pick(known) if self.rng.random() < 0.7 else " ".join(self.rng.choice(known[:3000], 2))
            for _ in range(size)
        ]
        by_sound = {readings.read(text, language).labels: text for text in [*more, *texts]}
        return Vocabulary.of([text for sound, text in by_sound.items() if sound not in unlisted], language)

    def typed(self) -> Session:
        """Return a session of typed commands. In a third, one speaker has also read other words aloud."""
        source = self.rng.choice(list(_SOURCES), p=[share for share, _ in _SOURCES.values()])
        lead = self._pick(self._clips[source])
        clips = [clip for clip in self._clips[source] if clip.language == lead.language]
        own = [clip for clip in clips if clip.speaker == lead.speaker]
        takes = []
        if len(own) >= 15 and self.rng.random() < 0.4:
            order = self.rng.permutation(len(own))
            read = min(40, len(own) // 2)
            takes = [self._heard(self._cut(own[index], 0, 99), quiet=True) for index in order[:read]]
            clips = [own[index] for index in order[read:]]
        whole = self.rng.random() < _SOURCES[source][1]
        spoken = dict(self._phrase(clips, whole) for _ in range(min(self.rng.choice([10, _TRIALS]), 3 * len(clips))))
        texts = []
        unlisted = set()
        for text in spoken:
            if self.rng.random() < _LISTED:
                texts.append(text)
                neighbour_chance = _NEIGHBOURED
            else:
                unlisted.add(readings.read(text, lead.language).labels)
                neighbour_chance = _NEAR_MISSES if " " in text else _NEAR_WORDS
            if self.rng.random() < neighbour_chance:
                texts.insert(0, self._near_miss(text, lead.language))
        trials = [self._heard(Said(*said), quiet=self.rng.random() < 0.5) for said in spoken.items()]
        return Session(self._filled(texts, lead.language, unlisted), takes, trials)

    def names(self) -> Session:
        """Return a session in which long English words stand for unknown names, most with a similar one listed."""
        source = self.rng.choice(["commonvoice", "librispeech-model-labelled", "speechocean762"], p=[0.2, 0.55, 0.25])
        clips = [clip for clip in self._clips[source] if clip.language == "en-us"]
        spoken: dict[str, np.ndarray] = {}
        texts = []
        unlisted = set()
        while len(spoken) < _TRIALS:
            text, samples = self._phrase(clips, False)
            name = max(text.split(), key=len)
            if len(name) <= LONG_WORD or len(text.split()) > 4 or text in spoken:
                continue
            spoken[text] = samples
            if self.rng.random() < _LISTED:
                texts.append(text)
            else:
                unlisted.add(readings.read(text, "en-us").labels)
                texts.insert(0, text.replace(name, self._similar(name, "en-us")))
        trials = [self._heard(Said(*said), quiet=self.rng.random() < 0.6) for said in spoken.items()]
        return Session(self._filled(texts, "en-us", unlisted), [], trials, guesses=True)

    def spelled(self) -> Session:
        """Return a session of letters and numbers, any number of which make a command. A few signs are left out."""
        clips = self._clips["an4"]
        signs = sorted({word for clip in clips for word in words_of(clip.text)})
        listed = {sign: f"{sign} " for sign in signs if self.rng.random() < 0.95}
        vocabulary = Vocabulary("en-us", (Command("{sign+}"),), {"sign": listed})
        trials = [self._heard(self._phrase(clips, False), quiet=self.rng.random() < 0.6) for _ in range(_TRIALS)]
        return Session(vocabulary, [], trials)

    def slotted(self) -> Session:
        """Return a session of long phrases in which several words are slots. Some slots lack the word that is said."""
        source = self.rng.choice(["commonvoice", "librispeech-model-labelled", "speechocean762"], p=[0.25, 0.5, 0.25])
        language = self._pick(self._clips[source]).language
        clips = [clip for clip in self._clips[source] if clip.language == language]
        commands = []
        trials = []
        for _ in range(_TRIALS):
            clip = self._pick(clips)
            length = len(words_of(clip.text))
            count = min(length, self.rng.integers(3, 14))
            said = self._cut(clip, self.rng.integers(length - count + 1), count)
            if said and len(phrase := self._with_slots(said.text.split(), language)) <= phrases.LONGEST:
                commands.append(Command(phrase))
                trials.append(self._heard(said, quiet=self.rng.random() < 0.5))
        return Session(Vocabulary(language, tuple(commands), action=(Step("type", ("{phrase}",)),)), [], trials)

    def _with_slots(self, words: list[str], language: str) -> str:
        long_words = [place for place, word in enumerate(words) if len(word) > 3]
        slots = self.rng.permutation(long_words)[:3]
        lacking = slots[:1] if self.rng.random() > _LISTED else []
        for place in slots:
            options = [*self.rng.choice(_known(language)[0][100:3000], 3), self._near_miss(words[place], language)]
            options = options[: self.rng.choice([2, 3, 3, 4])] + ([] if place in lacking else [words[place]])
            words[place] = f"({'|'.join(options)})"
        return " ".join(words)

    def _repeats(self, clips: list[Timed], least_phones: int) -> list[list[Said]]:
        """Return the words that one speaker says more than once."""
        found = defaultdict(list)
        for clip in clips:
            for place, word in enumerate(words_of(clip.text)):
                is_long = len(readings.read(word, clip.language).phones()) >= least_phones
                if is_long and (said := self._cut(clip, place, 1)):
                    found[clip.speaker, word].append(said)
        return list({word: group for (_, word), group in found.items() if len(group) > 1}.values())

    def _varied(self, said: Said) -> Said:
        """Return a made repeat of a word: at another pace and pitch."""
        frames = len(said.samples) // 160
        pace = np.exp(np.interp(np.arange(2 * frames), np.linspace(0, frames, 5), self.rng.normal(0, 0.25, 5)))
        centres = np.cumsum(pace)
        warped = acoustics.time_warped(said.samples, 160 * centres[centres < frames])
        return Said(said.text, acoustics.faster(warped, self.rng.uniform(0.93, 1.07)))

    def taught(self) -> Iterator[Session]:
        """Yield sessions of taught commands: real repeats of each speaker's words, and made repeats of single words."""
        for speaker in sorted({clip.speaker for clip in self._clips["an4"]}):
            yield self._taught(self._repeats([c for c in self._clips["an4"] if c.speaker == speaker], 2), "en-us")
        for source in ("speechocean762", "librispeech-model-labelled", "commonvoice", "gcompris"):
            language = self._pick(self._clips[source]).language
            yield self._taught(self._repeats([c for c in self._clips[source] if c.language == language], 3), language)
        for source in ("gcompris", "gcompris", "ktuberling"):
            lead = self._pick(self._clips[source])
            own = [clip for clip in self._clips[source] if clip.speaker == lead.speaker]
            words = dict(self._cut(self._pick(own), 0, 99) for _ in range(25))
            yield self._taught([[self._varied(Said(*word)) for _ in range(4)] for word in words.items()], lead.language)

    def taught_phrases(self) -> Session:
        """Return a session of taught phrases, joined from one speaker's words. Half are said with one word changed."""
        source = self.rng.choice(["gcompris", "ktuberling", "an4"])
        lead = self._pick(self._clips[source])
        own = [clip for clip in self._clips[source] if clip.speaker == lead.speaker]
        texts, takes, trials = [], [], []
        for _ in range(8):
            words = [self._word(own) for _ in range(self.rng.integers(2, 4))]
            takes += [self._heard(self._joined(words), quiet=True) for _ in range(self.rng.integers(1, 4))]
            texts.append(takes[-1].text)
            trials.append(self._heard(self._joined(words), quiet=self.rng.random() < 0.7))
            words[self.rng.integers(len(words))] = self._word(own)
            trials.append(self._heard(self._joined(words), quiet=self.rng.random() < 0.7))
            if self.rng.random() < 0.5:
                texts.append(trials[-1].text)
        return Session(Vocabulary.of(texts, lead.language), takes, trials)

    def _word(self, clips: list[Timed]) -> Said:
        while True:
            clip = self._pick(clips)
            said = self._cut(clip, self.rng.integers(len(words_of(clip.text))), 1)
            if said and len(said.samples) < 1.5 * RATE:
                loud = np.flatnonzero(np.abs(said.samples) > np.abs(said.samples).max() / 40)
                return Said(said.text, said.samples[loud[0] : loud[-1]])

    def _joined(self, words: list[Said]) -> Said:
        samples = [np.pad(self._varied(word).samples, (0, RATE // 20)) for word in words]
        return Said(" ".join(word.text for word in words), np.concatenate(samples))

    def _taught(self, groups: list[list[Said]], language: str) -> Session:
        """Teach some groups. Others are only typed, or unlisted. In half the sessions no take sounds like its text."""
        renames = self.rng.random() < 0.5
        quiet = self.rng.random() < 0.6
        taught_share = self.rng.choice([0.25, 0.65, 0.65])
        known = _known(language)[0]
        texts, takes, trials = [], [], []
        for number in self.rng.permutation(len(groups))[:40]:
            first, *others = (groups[number][index] for index in self.rng.permutation(len(groups[number])))
            is_taught = self.rng.random() < taught_share
            text = " ".join(self.rng.choice(known[:4000], 2)) if renames and is_taught else first.text
            if is_taught:
                takes += [self._heard(Said(text, take.samples), quiet=True) for take in others[:3]]
            if is_taught or self.rng.random() < 0.3:
                texts.append(text)
            trials.append(self._heard(Said(text, first.samples), quiet=quiet))
        return Session(Vocabulary.of(texts or known[:5], language), takes, trials)


def made(clips: list[Timed], noises: list[np.ndarray]) -> list[Session]:
    """Return all the sessions that the decision is fitted on."""
    maker = Sessions(clips, noises, seed=0)
    typed = [maker.typed() for _ in range(300)]
    spelled = [maker.spelled() for _ in range(12)]
    slotted = [maker.slotted() for _ in range(50)]
    taught = [session for _ in range(7) for session in maker.taught()]
    taught_phrases = [maker.taught_phrases() for _ in range(30)]
    names = [maker.names() for _ in range(40)]
    return typed + slotted + spelled + taught + taught_phrases + names
