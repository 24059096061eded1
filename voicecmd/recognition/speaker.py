"""What a profile's recordings tell about their speaker: vowels, takes, pauses, and how the encoder should hear them."""

import functools
import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from voicecmd.acoustic import adaptation, bundle, encoder, streaming
from voicecmd.acoustic.posteriors import CTC_FLOOR, Posteriors, label_scores
from voicecmd.decoding.alignment import align, worst_stretch
from voicecmd.dsp import syllables
from voicecmd.dsp.frames import Audio
from voicecmd.matching import stored
from voicecmd.matching.templates import Template, TemplateBank
from voicecmd.matching.vowels import FrontEnd, Reference, SpeakerVowels, nucleus_of
from voicecmd.phonetics import readings, vowels
from voicecmd.phonetics.phones import BLANK
from voicecmd.profile.derived import Arrays
from voicecmd.profile.recordings import VOWEL, Recording
from voicecmd.profile.store import Profile, Selection
from voicecmd.recognition import streams
from voicecmd.recognition.taught import Take, Taught
from voicecmd.vocabulary import phrases

_ANALYSIS = 3  # The version of `_analysed`, for the cache.
_LEAST_SPEECH_STEPS = 3
_AS_SPELLED_NATS = -1.1  # The least mean gap, for each step of speech, of a recording that sounds like its text.
_AS_SPELLED_WORD_NATS = -30.0  # The least gap in any _WORD_STEPS of it.
_WORD_STEPS = 13
_ADAPTING_RECORDINGS = 300  # The latest. More add little, and take longer.
_TONE_BAND = 12
_TONE_SHARE = 0.85  # Of the power, in three bands from _TONE_BAND up. Speech reaches two thirds.
_CACHED_VOWELS = 400


class Speaker(NamedTuple):
    """All that the default method knows of one person."""

    vowels: SpeakerVowels | None
    output_layer: np.ndarray
    taught: Taught | None
    sounds: TemplateBank | None  # Takes that are not speech, such as whistles.
    usual_pause_s: float


@functools.lru_cache(maxsize=_CACHED_VOWELS)
def vowel_of(recording: Recording, language: str) -> Reference | None:
    """Return the vowel in a recording of one, if it holds any."""
    if not (nucleus := nucleus_of(Audio.of(recording.samples))):
        return None
    copy = Audio(nucleus.samples.copy(), nucleus.power.copy())  # Lets go of the rest of the recording.
    return Reference(vowels.key_of(recording.text, language), recording.text, copy)


def enrolled_vowels(recordings: Iterable[Recording], language: str, front_end: FrontEnd) -> SpeakerVowels | None:
    """Return the speaker's vowels, if any are enrolled."""
    found = (vowel_of(recording, language) for recording in recordings if recording.kind == VOWEL)
    references = [reference for reference in found if reference]
    return SpeakerVowels(references, front_end) if references else None


def _is_tone(power: np.ndarray) -> bool:
    """Say whether a sound is one high tone, as a whistle is. The models may take that for a vowel."""
    level = power.sum(axis=1)
    loud = power[level >= level.max() / 30]
    strongest = np.sort(loud[:, _TONE_BAND:])[:, -3:].sum(axis=1)
    return np.median(strongest / (loud.sum(axis=1) + 1e-20)) > _TONE_SHARE


def _transcription(ctc: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Return the likeliest phones: those that CTC hears or, if it hears none, the one that sounds longest."""
    phones = [phone for phone, _ in itertools.groupby(ctc.argmax(axis=1)) if phone != BLANK]
    longest = 1 + np.exp(scores[:, 1 : ctc.shape[1]]).sum(axis=0).argmax()
    return np.array(phones or [longest], readings.LABEL)


def _targets(text: str, language: str, second: Posteriors, scores: np.ndarray) -> np.ndarray | None:
    """Return each step's CTC and frame phone, if the speech sounds like a text."""
    spellings = itertools.islice(itertools.product(*readings.words(text, language)), 8)
    chains = [labels for words in spellings if (labels := readings.joined(word.labels for word in words)[0])]
    if not chains:
        return None
    alignment = align(chains, [label_scores(second.ctc, language, CTC_FLOOR), scores])
    best = alignment.totals.sum(axis=0).argmax()
    if alignment.totals[1, best] < _AS_SPELLED_NATS * second.speech.sum():
        return None
    if worst_stretch(alignment.gaps[1], _WORD_STEPS)[best] < _AS_SPELLED_WORD_NATS:
        return None
    accepted = readings.likeness(language).T[alignment.labels[:, best]] == 1
    return (np.stack([second.ctc, second.frame]) * accepted).argmax(axis=2).T.astype(np.uint8)


def _analysed(recording: Recording, language: str) -> Arrays:
    """Return what the models make of a recording: nothing, if it is not speech."""
    audio = syllables.trimmed(Audio.of(recording.samples))
    first = streaming.hear(audio.power, language).at(slice(encoder.MOST_STEPS))
    steps = streams.worth_hearing(first.frame)
    if len(steps) < _LEAST_SPEECH_STEPS or _is_tone(audio.power):
        return {}
    embedding = encoder.embed(streams.at_steps(audio, steps).samples, language)
    second = encoder.posteriors(embedding, encoder.output_layer())
    spoken = streams.spoken_steps(second)
    if len(spoken) < _LEAST_SPEECH_STEPS:
        return {}
    scores = streams.frame_scores(first.frame[steps], second.frame, language)
    found = {
        "take": streams.take_embedding(first.at(steps), second).astype(np.float16),
        "transcription": _transcription(second.ctc, scores),
        "pause_s": np.array([(np.diff(steps[spoken]).max() - 1) * bundle.STEP_S]),
    }
    if (targets := _targets(recording.text, language, second, scores)) is not None:
        found |= {"targets": targets, "embedding": embedding.astype(np.float16)}
    return found


def sounds_like(recording: Recording, language: str) -> bool:
    """Say whether a recording sounds enough like its text to adapt the encoder to."""
    return "targets" in _analysed(recording, language)


def _output_layer(analyses: Sequence[Arrays]) -> Arrays:
    embedding = np.concatenate([analysis["embedding"] for analysis in analyses], dtype=np.float32)
    return {"weights": adaptation.adapted(embedding, np.concatenate([analysis["targets"] for analysis in analyses]))}


def _bank(templates: dict[Recording, Template], recordings: Iterable[Recording]) -> TemplateBank | None:
    takes = [(phrases.key(recording.text), templates[recording]) for recording in recordings if recording in templates]
    return TemplateBank(takes) if takes else None


def taught_templates(profile: Profile | Selection, language: str) -> TemplateBank | None:
    """Return every take, for criterion (21) alone."""
    takes = [recording for recording in profile.recordings(language) if recording.kind != VOWEL]
    return _bank(stored.templates_of(profile.derived, takes), takes)


def prepare(profile: Profile | Selection, language: str, front_end: FrontEnd | None = None) -> Speaker:
    """Analyse a profile. What is slow is kept beside it, and derived again when a recording or a model changes."""
    recordings = profile.recordings(language)
    version = f"{_ANALYSIS} {bundle.version()}"
    analyses = profile.derived.each(f"heard {language}", version, recordings, lambda each: _analysed(each, language))

    output_layer = encoder.output_layer()
    as_spelled = [recording for recording, analysis in analyses.items() if "targets" in analysis]
    if latest := as_spelled[-_ADAPTING_RECORDINGS:]:
        fit = functools.partial(_output_layer, [analyses[recording] for recording in latest])
        output_layer = profile.derived.joint(f"adaptation {language}", version, latest, fit)["weights"]

    takes = [recording for recording in analyses if recording.kind != VOWEL]
    templates = stored.templates_of(profile.derived, takes)
    spoken = {recording: analyses[recording] for recording in templates if analyses[recording]}
    taught = [
        Take(
            text=phrases.key(recording.text),
            embedding=analysis["take"],
            template=templates[recording],
            transcription=analysis["transcription"].tobytes(),
        )
        for recording, analysis in spoken.items()
    ]
    pauses_s = [analysis["pause_s"][0] for analysis in spoken.values()]
    return Speaker(
        vowels=enrolled_vowels(recordings, language, front_end or FrontEnd()),
        output_layer=output_layer,
        taught=Taught(taught) if taught else None,
        sounds=_bank(templates, (recording for recording in takes if not analyses[recording])),
        usual_pause_s=float(np.quantile(pauses_s or [0], 0.8)),
    )
