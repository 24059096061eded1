"""The verbs that change a profile."""

import contextlib
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from voicecmd.app import teaching
from voicecmd.app.recorder import TakeRecorder
from voicecmd.audio import files
from voicecmd.audio.microphone import Microphone
from voicecmd.cli import arguments, common
from voicecmd.cli.main import warn
from voicecmd.errors import VoicecmdError
from voicecmd.phonetics import coverage, espeak, vowels
from voicecmd.profile import store
from voicecmd.profile.checks import UNUSABLE
from voicecmd.profile.store import Profile
from voicecmd.vocabulary import phrases
from voicecmd.vocabulary.commands import Vocabulary

Store = Callable[..., list[teaching.Caution]]


def _vocabulary(options: Namespace) -> Vocabulary:
    if not (options.vocabulary or options.language):
        raise VoicecmdError("Give a language, such as --language en-us.")
    return common.vocabulary(options) if options.vocabulary else Vocabulary(espeak.language_code(options.language))


def _from_list(options: Namespace, keep: Store, language: str) -> int:
    listed, takes = files.read_list(options.source, options.encoding), []
    for path, text in listed:
        try:
            if not 0 < len(text) <= phrases.LONGEST:
                raise VoicecmdError(f"{path} needs a text of up to {phrases.LONGEST} characters.")
            if keep is teaching.enrol:
                vowels.key_of(phrases.tidy(text), language)
            takes.append((path, phrases.tidy(text), files.read(path, store.LONGEST_S)))
        except VoicecmdError as error:
            warn(error)
    cautions = keep(Profile(options.profile), language, [take[1:] for take in takes])
    for caution in cautions:
        warn(f"{takes[caution.number][0].name} ({takes[caution.number][1]}) {caution}")
    kept = len(takes) - sum(caution.doubt in UNUSABLE for caution in cautions)
    print(f"Kept {kept} of {len(listed)} recordings in the profile {options.profile}.")
    return len(takes) < len(listed) or not kept


def _from_microphone(options: Namespace, keep: Store, kind: str, language: str, prompts: list[vowels.Prompt]) -> int:
    profile, recorder = Profile(options.profile), TakeRecorder(teaching.PAUSES_S[kind])
    with contextlib.closing(Microphone(options.device)) as microphone:
        print("Say each one as it appears. Ctrl-C stops, and keeps what is done.")
        for number, (text, example) in enumerate(prompts, 1):
            kept = False
            while not kept:
                print(f"{number}/{len(prompts)}  {text}{f'   as in {example}' * bool(example)}", flush=True)
                take = None
                while take is None:
                    take = recorder.feed(block.samples) if (block := microphone.read()) else None
                cautions = keep(profile, language, [(text, take)])
                for caution in cautions:
                    warn(f"{text} {caution}")
                kept = not any(caution.doubt in UNUSABLE for caution in cautions)
    return 0


def enrol(options: Namespace) -> int:
    vocabulary = _vocabulary(options)
    if options.source:
        return _from_list(options, teaching.enrol, vocabulary.language)
    prompts = list(map(vowels.Prompt, options.texts)) or vowels.prompts(
        vocabulary.language, (c.phrase for c in vocabulary.commands)
    )
    if not [vowels.key_of(prompt.text, vocabulary.language) for prompt in prompts]:
        raise VoicecmdError(
            "Name the vowels or one-syllable words to record, or give a --vocabulary to draw them from."
        )
    return _from_microphone(options, teaching.enrol, store.VOWEL, vocabulary.language, prompts)


def teach(options: Namespace) -> int:
    vocabulary = _vocabulary(options)
    if options.source:
        return _from_list(options, teaching.teach, vocabulary.language)
    texts = [text for text in options.texts for _ in range(3)]
    texts = texts or coverage.words_to_read([c.phrase for c in vocabulary.commands], vocabulary.language, options.count)
    if not texts:
        raise VoicecmdError("Name the commands to teach, or give a --vocabulary to read words from.")
    return _from_microphone(options, teaching.teach, store.TAKE, vocabulary.language, list(map(vowels.Prompt, texts)))


def profiles(_options: Namespace) -> None:
    for name in store.names():
        kinds = [recording.kind for recording in Profile(name).recordings()]
        print(f"{name}: " + ", ".join(f"{kinds.count(kind)} {kind}s" for kind in store.KINDS))


def export(options: Namespace) -> None:
    common.profile(options).export(options.file)


def import_(options: Namespace) -> None:
    Profile.create(options.name, options.file)


def forget(options: Namespace) -> None:
    profile, keys = common.profile(options), set(map(phrases.key, options.texts))
    named = [recording for recording in profile.recordings() if phrases.key(recording.text) in keys]
    deleted = profile.forget(named) if keys else profile.forget_corrections()
    print(f"Deleted {deleted} recordings.")


def _add_recording(parser: ArgumentParser) -> None:
    arguments.add_vocabulary(parser, required=False)
    arguments.add_recordings(parser)
    arguments.add_profile(parser)
    arguments.add_device(parser)
    parser.add_argument("texts", nargs="*", metavar="TEXT", help="what to prompt for")


def declare(verbs: arguments.Verbs) -> None:
    """Add this module's verbs and their options."""
    _add_recording(arguments.verb(verbs, "enrol", enrol, "record your vowels"))

    parser = arguments.verb(verbs, "teach", teach, "record commands your own way, or read words aloud")
    _add_recording(parser)
    parser.add_argument("--count", type=int, default=40, help="of words (40)")

    verbs = arguments.group(verbs, "profile", "list, export, import, forget")
    arguments.verb(verbs, "list", profiles, "list the profiles")

    parser = arguments.verb(verbs, "export", export, "write a profile to a file")
    arguments.add_profile(parser)
    parser.add_argument("file", type=Path)

    parser = arguments.verb(verbs, "import", import_, "make a new profile from an exported one")
    parser.add_argument("file", type=Path)
    parser.add_argument("name")

    summary = "delete the recordings of some texts or, with none, all corrections"
    parser = arguments.verb(verbs, "forget", forget, summary)
    arguments.add_profile(parser)
    parser.add_argument("texts", nargs="*", metavar="TEXT", help="whose recordings to delete")
