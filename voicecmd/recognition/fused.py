"""The default method: two acoustic models, the speaker's vowels and taught takes, in one ranking.

The streaming model searches the whole graph while the person speaks. At a pause the encoder hears the utterance
again, and the best hypotheses under both are measured and scored.
"""

import math
from collections.abc import Sequence

import numpy as np

from voicecmd.acoustic import encoder, streaming
from voicecmd.acoustic.bundle import STEP_S
from voicecmd.acoustic.posteriors import FRAME_FLOOR, Posteriors, label_scores
from voicecmd.decoding import rivals
from voicecmd.decoding.lexicon import Hypothesis, Lexicon
from voicecmd.decoding.search import Search, commands_of
from voicecmd.dsp.frames import TICK_S, Audio
from voicecmd.matching.templates import Match, Template, TemplateBank
from voicecmd.phonetics.phones import BLANK
from voicecmd.phonetics.readings import IS_VOWEL, Word
from voicecmd.profile.store import Profile, Selection
from voicecmd.recognition import evidence, scorer, speaker, streams
from voicecmd.recognition.method import Outlook, Priors, Ranking, Scored, Tick
from voicecmd.recognition.results import Prior
from voicecmd.recognition.streams import SILENT, Streams
from voicecmd.settings import Settings
from voicecmd.vocabulary import phrases
from voicecmd.vocabulary.commands import Vocabulary

SHORTLIST = 10
_BEAM_NATS = 25.0
_NEAREST_TAKES = 3  # Texts that are shortlisted for their takes, whatever the search makes of them.
_SEARCHED_AGAIN = 4_000_000  # States times steps. A larger search is not repeated on the second pass's scores.
_FIRST_PASS_WIDENING = 3  # Of the shortlist and its beam, when the second pass has had no say in them.
_SPEECH = 0.5
_KEPT_SILENT_STEPS = 2  # The first pass's search skips the rest of a silence.
_LEAST_PHONES = 0.7  # In all the CTC peaks of a sound that is worth ranking,
_LEAST_SPEECH_STEPS = 5  # unless it holds more speech than this.
_TALK_NATS = 40.0  # With _TALK_NATS_A_STEP: no second pass rescues a gap as wide as this.
_TALK_NATS_A_STEP = 2.0
_STAMMER_STEPS = 20  # A pause this early may follow a false start, as in "o- open".
_STAMMER_PHONES = (2, 3)
_STAMMER_COST = 3.0


class Fused:
    """Implements `Method`."""

    lag_s = streaming.DELAY_STEPS * STEP_S

    def __init__(self, vocabularies: Sequence[Vocabulary], profile: Profile | Selection, settings: Settings) -> None:
        self.language = vocabularies[0].language
        self.speaker = speaker.prepare(profile, self.language, settings.front_end)
        self.vowels = self.speaker.vowels
        self.hears_sounds = self.speaker.sounds is not None
        self.usual_pause_s = self.speaker.usual_pause_s
        transcriptions = self.speaker.taught.transcriptions if self.speaker.taught else {}
        self.lexicon = Lexicon(vocabularies, transcriptions, chain=settings.chain)
        self.unfinished_states = self.lexicon.graph.states_before(IS_VOWEL)
        self._model = streaming.StreamingModel(self.language)
        encoder.load()
        rivals.in_language(self.language)

    def reset(self) -> None:
        """Forget everything heard."""
        self._model.reset()

    def hear(self, ticks: Sequence[Tick]) -> list[Tick]:
        """Run the streaming model. For a speaker who has taught a whistle, any loud sound counts as speech."""
        posteriors = self._model.step(np.concatenate([tick.audio.power for tick in ticks]))
        speech = (posteriors.speech > _SPEECH).tolist()
        heard = []
        for number, (audio, end_s, loud, *_) in enumerate(ticks):
            steps = slice(2 * number, 2 * number + 2)
            halves = (True, True) if loud and self.hears_sounds else speech[steps]
            heard.append(Tick(audio, end_s, loud, halves, posteriors.at(steps)))
        return heard

    def begin(self) -> "FusedDecoding":
        """Start on an utterance."""
        return FusedDecoding(self)


class FusedDecoding:
    """Implements `Decoding`."""

    def __init__(self, method: Fused) -> None:
        self.ticks: list[Tick] = []
        self._method = method
        self._lexicon = method.lexicon
        self._search = Search(method.lexicon.graph, chaining=True)
        self._unsearched: list[np.ndarray] = []
        self._silent_steps = 0
        self._phones = 0.0
        self._speech_steps = 0.0

    def follow(self, tick: Tick) -> None:
        """Add a tick. The search takes its steps a few at a time."""
        assert tick.posteriors
        self.ticks.append(tick)
        for ctc, frame, _ in zip(*tick.posteriors, strict=True):
            self._phones += 1 - ctc[BLANK]
            self._speech_steps += 1 - frame[BLANK]
            self._silent_steps = self._silent_steps + 1 if frame[BLANK] > SILENT else 0
            if self._silent_steps <= _KEPT_SILENT_STEPS:
                self._unsearched.append(frame)
        if len(self._unsearched) >= 8:
            self._catch_up()

    def _catch_up(self) -> None:
        if self._unsearched:
            self._search.advance(label_scores(np.array(self._unsearched), self._method.language, FRAME_FLOOR))
            self._unsearched = []

    @property
    def _is_speech(self) -> bool:
        return self._phones >= _LEAST_PHONES or self._speech_steps > _LEAST_SPEECH_STEPS

    def outlook(self) -> Outlook:
        """Report on the first pass's search."""
        self._catch_up()
        if not self._is_speech:
            return Outlook(0, -math.inf, 1 if self._method.hears_sounds else 0)
        finished = float(self._search.finished().max(initial=-math.inf))
        return Outlook(finished, self._search.best_in(self._method.unfinished_states), self._speech_steps)

    def rank(self, priors: Priors, noise: np.ndarray, *, quick: bool = False) -> tuple[Ranking, list[Ranking]]:
        """Score the utterance whole and, where the best path is a chain, each of its commands."""
        if not self.ticks:
            return Ranking([]), []
        audio = Audio.joined([tick.audio for tick in self.ticks])
        sounds = self._sounds(audio, noise)
        if not (heard := self.streams(audio, noise, quick=quick)):
            return Ranking(sounds), []
        steps, joined = heard
        whole = self._ranking(joined, priors, noise)
        parts = []
        times_s = self.ticks[0].end_s - TICK_S + STEP_S * steps
        for part in self._chain(joined):
            # The encoder hears each command by itself, as it would after a pause.
            alone = self._with_second_pass(joined.first.at(part), streams.at_steps(joined.audio, part), noise)
            spoken = part[streams.spoken_steps(alone.second)]
            start_s, last_s = times_s[(spoken if len(spoken) else part)[[0, -1]]].tolist()
            parts.append(self._ranking(alone, priors, noise)._replace(start_s=start_s, end_s=last_s + STEP_S))
        return whole._replace(scored=[*whole.scored, *sounds]), parts

    def streams(self, audio: Audio, noise: np.ndarray, *, quick: bool = False) -> tuple[np.ndarray, Streams] | None:
        """Return the steps worth hearing and their streams, running the second pass where it could matter."""
        outlook = self.outlook()
        delayed = Posteriors.joined([tick.posteriors for tick in self.ticks if tick.posteriors])
        first = delayed.at(slice(streaming.DELAY_STEPS, None))
        steps = streams.worth_hearing(first.frame)
        if not self._is_speech or not len(steps):
            return None
        first = first.at(steps)
        audio = streams.at_steps(audio, steps)
        if quick or outlook.finished < -_TALK_NATS - _TALK_NATS_A_STEP * outlook.speech_steps:
            return steps, streams.of(first, first, audio, self._method.language)
        return steps, self._with_second_pass(first, audio, noise)

    def _with_second_pass(self, first: Posteriors, audio: Audio, noise: np.ndarray) -> Streams:
        language = self._method.language
        embedding = encoder.embed(audio.samples, language)
        second = encoder.posteriors(embedding, self._method.speaker.output_layer)
        if self._method.vowels:
            weights = streams.vowel_weights(audio, noise, self._method.vowels)
            first = first._replace(frame=streams.reweighted(first.frame, *weights))
            second = second._replace(ctc=streams.reweighted(second.ctc, *weights))
            second = second._replace(frame=streams.reweighted(second.frame, *weights))
        return streams.of(first, second, audio, language)

    def _search_of(self, joined: Streams) -> Search:
        """Return a search of the utterance as one command: a new one on both passes' scores, if that is cheap."""
        graph = self._lexicon.graph
        is_cheap = joined.has_second_pass and len(graph.labels) * len(joined.frame) < _SEARCHED_AGAIN
        return Search(graph).advance(joined.frame) if is_cheap or graph.chains else self._search

    def _chain(self, joined: Streams) -> list[np.ndarray]:
        """Return the steps of each command on the best path, if it holds several."""
        if not self._lexicon.graph.chains or not joined.has_second_pass:
            return []
        search = Search(self._lexicon.graph, chaining=True).advance(joined.frame)
        finished = search.finished()
        commands = commands_of(search.path(int(finished.argmax()))) if np.isfinite(finished).any() else []
        if len(commands) < 2:
            return []
        spoken = np.append(-1, streams.spoken_steps(joined.second))
        starts = np.array([path[0].start for path in commands[1:]])
        pauses = spoken[np.searchsorted(spoken, starts) - 1] + 1
        middles = np.maximum((pauses + starts) // 2, [path[-1].start + 1 for path in commands[:-1]])
        return np.split(np.arange(len(joined.frame)), middles)

    def table(self, joined: Streams, priors: Priors, noise: np.ndarray) -> evidence.Table | None:
        """Shortlist the hypotheses of one command, and measure them."""
        search = self._search_of(joined)
        widening = _FIRST_PASS_WIDENING if search is self._search and joined.has_second_pass else 1
        found = self._lexicon.shortlist(
            search, lambda entry: priors(entry) is not Prior.ABSENT, widening * SHORTLIST, widening * _BEAM_NATS
        )
        if found and not found[0].entry.taught and _halts_early(joined):
            found += _stammered(found[0])

        found, take_fits = self._with_takes(found, joined, noise)
        distinct = {(each.entry, each.words): each for each in found if each.words}
        return evidence.weigh(list(distinct.values()), joined, self._lexicon, take_fits) if distinct else None

    def _with_takes(
        self, found: list[Hypothesis], joined: Streams, noise: np.ndarray
    ) -> tuple[list[Hypothesis], dict[str, float]]:
        """Add the nearest taught texts to a shortlist, and return how well the takes of each fit.

        A text with several takes is judged only with them. One take, such as a word read aloud, can help but not harm.
        """
        taught = self._method.speaker.taught
        is_comparable = joined.has_second_pass and len(streams.spoken_steps(joined.second)) > 0
        if not (taught and is_comparable and (match := _match(taught.bank, joined.audio, noise))):
            return found, {}
        texts = [each.entry.taught or phrases.key(each.match.text) for each in found]
        nearest = [*list(match.distances)[:_NEAREST_TAKES], *texts]
        take_fits = taught.fits(streams.take_embedding(joined.first, joined.second), match, nearest)
        kept = [
            each._replace(entry=each.entry._replace(taught=text)) if taught.is_repeated(text) else each
            for each, text in zip(found, texts, strict=True)
        ]
        for text in list(take_fits)[: 2 * _NEAREST_TAKES]:
            kept += self._as_taught(text, taught.transcriptions[text])
        return kept, take_fits

    def _as_taught(self, text: str, transcriptions: Sequence[bytes]) -> list[Hypothesis]:
        """Return the commands that a taught text says: as it is spelled, and as it was heard in its takes."""
        found = [each._replace(entry=each.entry._replace(taught=text)) for each in self._lexicon.taught[text]]
        heard = [
            each._replace(words=(Word(text, labels),), transcribed=True) for each in found for labels in transcriptions
        ]
        return [*map(self._lexicon.spelled, found), *heard]

    def _ranking(self, joined: Streams, priors: Priors, noise: np.ndarray) -> Ranking:
        if not (table := self.table(joined, priors, noise)):
            return Ranking([])
        log_odds = scorer.log_odds(table.features).tolist()
        by_takes = (table.features["has_takes"] > 0).tolist()
        return Ranking(list(map(Scored, table.hypotheses, log_odds, table.listed, by_takes)))

    def _sounds(self, audio: Audio, noise: np.ndarray) -> list[Scored]:
        """Score the takes that are not speech, by criterion (21) alone."""
        match = _match(self._method.speaker.sounds, audio, noise)
        nearest = list(match.log_odds.items())[:_NEAREST_TAKES] if match else []
        return [Scored(each, odds, by_takes=True) for text, odds in nearest for each in self._lexicon.find(text)]


def _match(bank: TemplateBank | None, audio: Audio, noise: np.ndarray) -> Match | None:
    query = bank and Template.of(audio, noise)
    return bank.match(query) if bank and query else None


def _halts_early(joined: Streams) -> bool:
    spoken = streams.spoken_steps(joined.second)
    halts = spoken[:-1][np.diff(spoken) > 5]
    return bool(len(halts)) and halts[0] - spoken[0] < _STAMMER_STEPS


def _stammered(hypothesis: Hypothesis) -> list[Hypothesis]:
    """Return a hypothesis with its first few sounds said twice."""
    labels = np.frombuffer(hypothesis.words[0].labels, np.uint16)
    return [
        hypothesis._replace(
            words=(Word("", labels[:count].tobytes()), *hypothesis.words), cost=hypothesis.cost + _STAMMER_COST
        )
        for count in _STAMMER_PHONES
    ]
