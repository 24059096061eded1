"""The verbs that record a speaker, and those that manage profiles."""

import contextlib
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from voicecmd.app import enrolment, gain, teaching
from voicecmd.app.prompting import Answer, PromptRecorder
from voicecmd.audio import files
from voicecmd.audio.microphone import Microphone
from voicecmd.cli import arguments, common
from voicecmd.cli.main import warn
from voicecmd.errors import VoicecmdError
from voicecmd.phonetics import espeak, vowels
from voicecmd.phonetics.vowels import Prompt
from voicecmd.profile import store
from voicecmd.profile.checks import UNUSABLE
from voicecmd.profile.store import TAKE, VOWEL, Profile
from voicecmd.recognition import speaker
from voicecmd.settings import Settings
from voicecmd.vocabulary import phrases
from voicecmd.vocabulary.commands import Vocabulary

_ATTEMPTS = 4  # At one prompt, before it is skipped.


def _vocabulary(options: Namespace) -> Vocabulary:
    if options.vocabulary:
        return common.vocabulary(options)
    if not options.language:
        raise VoicecmdError("Give a language, such as --language en-us.")
    return Vocabulary(espeak.language_code(options.language))


def _check_text(text: str, kind: str, language: str) -> None:
    if not 0 < len(text) <= phrases.LONGEST:
        raise VoicecmdError(f"A recording needs a text of 1 to {phrases.LONGEST} characters.")
    if kind == VOWEL:
        vowels.key_of(text, language)


def _from_list(options: Namespace, kind: str, language: str) -> int:
    """Keep the recordings of a list. The status is 1 if a row could not be read, or if none was kept."""
    profile = Profile(options.profile)
    listed = [(path, phrases.tidy(text)) for path, text in files.read_list(options.source, options.encoding)]
    read: list[tuple[Path, str]] = []

    def takes() -> Iterator[tuple[str, np.ndarray]]:
        for path, text in listed:
            try:
                _check_text(text, kind, language)
                samples = files.read(path, store.LONGEST_S)
            except VoicecmdError as error:
                warn(error if path.name in str(error) else f"{path}: {error}")
            else:
                read.append((path, text))
                yield text, samples

    cautions = teaching.keep(profile, language, kind, takes())
    for caution in cautions:
        path, text = read[caution.number]
        warn(f"{path.name} ({text}) {caution}")
    speaker.prepare(profile, language)  # Or the next launch would have to.
    kept = len(read) - len({caution.number for caution in cautions if caution.doubt in UNUSABLE})
    print(f"Kept {kept} of {len(listed)} recordings in the profile {options.profile}.")
    return 0 if kept and len(read) == len(listed) else 1


def _next_answer(microphone: Microphone, recorder: PromptRecorder) -> Answer:
    while True:
        if (block := microphone.read()) and (answer := recorder.feed(block.samples)):
            return answer


def _keep(answer: Answer, profile: Profile, language: str, kind: str) -> int:
    """Store an answer's takes, say what is doubtful about it, and return how many were kept."""
    if not answer.takes:
        warn(f"That did not sound like {answer.text!r}. Say it again; if it is your way, say it the same way.")
        return 0
    cautions = teaching.keep(profile, language, kind, [(answer.text, take) for take in answer.takes])
    for caution in cautions:
        warn(f"{answer.text} {caution}")
    return len(answer.takes) - len({caution.number for caution in cautions if caution.doubt in UNUSABLE})


def _from_microphone(options: Namespace, kind: str, language: str, prompts: Sequence[Prompt]) -> set[str]:
    """Ask for each prompt in turn, and return the texts that gained a recording."""
    profile = Profile(options.profile)
    for prompt in prompts:
        _check_text(prompt.text, kind, language)
    recorder = PromptRecorder(profile, language, kind, Settings(pause_s=options.pause_s).pause_s)
    kept: Counter[str] = Counter()
    wanted: Counter[str] = Counter()
    with contextlib.closing(Microphone(options.device)) as microphone:
        print("Say each one as it appears. Ctrl-C stops, and keeps what is done.")
        for number, (text, example) in enumerate(prompts, 1):
            wanted[text] += 1
            recorder.ask(text)
            hint = f"   as in {example}" if example else ""
            attempts = 0
            while kept[text] < wanted[text] and attempts < _ATTEMPTS:
                print(f"{number}/{len(prompts)}  {text}{hint}", flush=True)
                kept[text] += _keep(_next_answer(microphone, recorder), profile, language, kind)
                attempts += 1
            if kept[text] < wanted[text]:
                wanted[text] -= 1
                warn(f"Skipped {text!r}.")
    return {text for text, count in kept.items() if count}


def _unanswered(profile: Profile, language: str, kind: str, prompts: Sequence[Prompt]) -> list[Prompt]:
    answers = enrolment.answers(prompts, kind, profile.recordings(language))
    return [prompt for prompt, answer in zip(prompts, answers, strict=True) if answer is None]


def _print_gain(measured: gain.Gain) -> None:
    print(f"{measured.takes} of your takes, each heard by a profile that was made without it:")
    print(f"{'':22}{'acted':>7}{'asked':>7}{'ignored':>9}{'wrong':>7}")
    for name, tally in (("with no profile", measured.before), ("with your profile", measured.after)):
        print(f"  {name:20}{tally.acted:7}{tally.asked:7}{tally.ignored:9}{tally.wrong:7}")


def _guide(options: Namespace, vocabulary: Vocabulary) -> None:
    """Ask for whichever vowels and words the profile still lacks, and then show what it gains."""
    profile = Profile(options.profile)
    language = vocabulary.language
    words = enrolment.reading_prompts([vocabulary], language, profile.recordings(language), options.count)
    steps = (("Vowels", VOWEL, enrolment.vowel_prompts(vocabulary)), ("Commands to read aloud", TAKE, words))
    for title, kind, prompts in steps:
        left = _unanswered(profile, language, kind, prompts)
        print(f"{title}: {len(prompts) - len(left)} of {len(prompts)} recorded.", flush=True)
        if left:
            _from_microphone(options, kind, language, left)
    if measured := gain.measure(profile, [vocabulary], language, Settings(pause_s=options.pause_s)):
        _print_gain(measured)


def enrol(options: Namespace) -> int:
    """Record vowels or, given a vocabulary, go through the whole enrolment."""
    vocabulary = _vocabulary(options)
    language = vocabulary.language
    if options.source:
        return _from_list(options, VOWEL, language)
    if options.vocabulary and not options.texts:
        _guide(options, vocabulary)
        return 0
    prompts = [Prompt(phrases.tidy(text)) for text in options.texts]
    if not prompts:
        every_vowel = enrolment.vowel_prompts(vocabulary)
        prompts = _unanswered(Profile(options.profile), language, VOWEL, every_vowel) or every_vowel
    if not prompts:
        raise VoicecmdError("Name the vowels or short words to record, or give a --vocabulary to draw them from.")
    _from_microphone(options, VOWEL, language, prompts)
    return 0


def _practise(options: Namespace, vocabulary: Vocabulary) -> None:
    if not options.vocabulary:
        raise VoicecmdError("Give the --vocabulary whose commands you want to practise.")
    profile = common.profile(options)
    troubles = enrolment.troubles(profile, [vocabulary], vocabulary.language)[: enrolment.PRACTISED]
    if not troubles:
        print("None of these commands has asked or been corrected.")
        return
    prompts = enrolment.teaching_prompts(trouble.text for trouble in troubles)
    recorded = _from_microphone(options, TAKE, vocabulary.language, prompts)
    practised = [trouble.outcomes.phrase for trouble in troubles if trouble.text in recorded]
    profile.counts.reset(vocabulary.language, practised)


def teach(options: Namespace) -> int:
    """Record takes of some texts, of the commands that give trouble, or of words that cover a vocabulary's sounds."""
    vocabulary = _vocabulary(options)
    if options.source:
        return _from_list(options, TAKE, vocabulary.language)
    if options.practise:
        _practise(options, vocabulary)
        return 0
    prompts = enrolment.teaching_prompts(map(phrases.tidy, options.texts))
    prompts = prompts or enrolment.reading_prompts([vocabulary], vocabulary.language, count=options.count)
    if not prompts:
        raise VoicecmdError("Name the commands to teach, or give a --vocabulary to read words from.")
    _from_microphone(options, TAKE, vocabulary.language, prompts)
    return 0


def profiles(_options: Namespace) -> int:
    """Count each profile's recordings. One that cannot be read does not hide the others."""
    status = 0
    for name in store.names():
        try:
            kinds = Counter(recording.kind for recording in Profile(name).recordings())
        except VoicecmdError as error:
            warn(error)
            status = 1
        else:
            print(f"{name}: " + ", ".join(f"{kinds[kind]} {kind}s" for kind in store.KINDS))
    return status


def show_gain(options: Namespace) -> None:
    """Print how many takes would have acted without the profile, and with it."""
    vocabulary = common.vocabulary(options)
    measured = gain.measure(common.profile(options), [vocabulary], vocabulary.language, Settings())
    if not measured:
        raise VoicecmdError(
            f"Measuring needs takes of {gain.FEWEST_TAKES} or more of these commands. Run `voicecmd enrol` with them."
        )
    if options.json:
        tallies = {"before": measured.before._asdict(), "after": measured.after._asdict()}
        common.print_json({"takes": measured.takes, **tallies})
    else:
        _print_gain(measured)


def show_troubles(options: Namespace) -> None:
    """Print the commands that have asked or been corrected, the worst first."""
    vocabulary = common.vocabulary(options)
    troubles = enrolment.troubles(common.profile(options), [vocabulary], vocabulary.language)
    if options.json:
        common.print_json([trouble.outcomes._asdict() for trouble in troubles])
    elif not troubles:
        print("None of these commands has asked or been corrected.")
    else:
        print("acted  asked  corrected")
        for _, count in troubles:
            print(f"{count.acted:5}{count.asked:7}{count.corrected:11}  {count.phrase}")


def export(options: Namespace) -> None:
    """Write a profile to a file."""
    if options.file.exists() and not options.force:
        raise VoicecmdError(f"{options.file} already exists. Choose another name, or replace it with --force.")
    common.profile(options).export(options.file, overwrite=options.force)


def import_(options: Namespace) -> None:
    """Make a new profile from an exported one."""
    Profile.create(options.name, options.file)


def rename(options: Namespace) -> None:
    """Give a profile another name."""
    common.profile(options).rename(options.name)


def delete(options: Namespace) -> int:
    """Delete a profile, even a damaged one, once the user has agreed."""
    profile = common.profile(options)
    if not options.yes:
        if not sys.stdin.isatty():
            raise VoicecmdError(f"Add --yes to delete the profile {profile.name} and all its recordings.")
        with contextlib.suppress(EOFError):
            reply = input(f"Delete the profile {profile.name} and all its recordings? [y/N] ")
            options.yes = reply.strip().lower() in ("y", "yes")
    if not options.yes:
        return 1
    profile.delete()
    print(f"Deleted the profile {profile.name}.")
    return 0


def forget(options: Namespace) -> None:
    """Delete the recordings of some texts or, with none, all corrections."""
    profile = common.profile(options)
    if keys := set(map(phrases.key, options.texts)):
        deleted = profile.forget(recording for recording in profile.recordings() if phrases.key(recording.text) in keys)
    else:
        deleted = profile.forget_corrections()
    print(f"Deleted {deleted} recordings.")


def _add_recording(parser: ArgumentParser) -> None:
    arguments.add_vocabulary(parser, required=False)
    arguments.add_recordings(parser)
    arguments.add_profile(parser)
    arguments.add_device(parser)
    parser.add_argument("--count", type=int, default=enrolment.WORDS, help="of commands to read aloud (%(default)s)")
    parser.add_argument(
        "--pause",
        dest="pause_s",
        type=float,
        default=Settings.pause_s,
        metavar="S",
        help="the longest pause inside a command",
    )
    parser.add_argument("texts", nargs="*", metavar="TEXT", help="what to prompt for")


def _declare_profile(verbs: arguments.Verbs) -> None:
    arguments.verb(verbs, "list", profiles, "list the profiles")

    for name, run, summary in (
        ("gain", show_gain, "measure how many more commands act with your profile than without"),
        ("troubles", show_troubles, "list the commands that most often ask or get corrected"),
    ):
        parser = arguments.verb(verbs, name, run, summary)
        arguments.add_vocabulary(parser)
        arguments.add_profile(parser)
        arguments.add_json(parser)

    parser = arguments.verb(verbs, "export", export, "write a profile to a file")
    arguments.add_profile(parser)
    parser.add_argument("--force", action="store_true", help="replace the file if it exists")
    parser.add_argument("file", type=Path)

    parser = arguments.verb(verbs, "import", import_, "make a new profile from an exported one")
    parser.add_argument("file", type=Path)
    parser.add_argument("name")

    parser = arguments.verb(verbs, "rename", rename, "give a profile another name")
    parser.add_argument("profile", metavar="OLD")
    parser.add_argument("name", metavar="NEW")

    parser = arguments.verb(verbs, "delete", delete, "delete a profile and all its recordings")
    parser.add_argument("--yes", action="store_true", help="do not ask first")
    parser.add_argument("profile", metavar="NAME")

    summary = "delete the recordings of some texts or, with none, all corrections"
    parser = arguments.verb(verbs, "forget", forget, summary)
    arguments.add_profile(parser)
    parser.add_argument("texts", nargs="*", metavar="TEXT", help="whose recordings to delete")


def declare(verbs: arguments.Verbs) -> None:
    """Add this module's verbs and their options."""
    summary = "record your vowels; with a vocabulary, also read from it and see what that gains"
    _add_recording(arguments.verb(verbs, "enrol", enrol, summary))

    parser = arguments.verb(verbs, "teach", teach, "record commands your own way, or read words aloud")
    _add_recording(parser)
    parser.add_argument("--practise", action="store_true", help="record the commands that most often ask")

    _declare_profile(arguments.group(verbs, "profile", "list, measure, export, import, rename and delete profiles"))
