"""The verbs that use the microphone and the desktop."""

import os
import sys
import textwrap
from argparse import Namespace

from voicecmd import signals
from voicecmd.actions.runner import Runner
from voicecmd.app import session
from voicecmd.app.document import Document
from voicecmd.app.listener import Listener, Observer, State
from voicecmd.app.session import Effect, Outcome
from voicecmd.audio import microphone
from voicecmd.cli import arguments, common
from voicecmd.cli.main import warn
from voicecmd.decoding.lexicon import Lexicon
from voicecmd.errors import VoicecmdError
from voicecmd.recognition.recognizer import Recognizer
from voicecmd.recognition.results import Candidate
from voicecmd.vocabulary.steps import describe

_APPROVE = "`voicecmd vocabulary approve` shows and allows them"


def _document(options: Namespace) -> Document:
    return Document(options.vocabulary, options.language, column=options.column, encoding=options.encoding)


class _Printer(Observer):
    def __init__(self, options: Namespace, document: Document) -> None:
        self._options, self._document = options, document
        self._said: set[str] = set()

    def state(self, state: State) -> None:
        warn(state)

    def problem(self, message: str) -> None:
        warn(message)

    def loaded(self, recognizer: Recognizer) -> None:
        for problem in recognizer.problems:
            if problem not in self._said:
                warn(f"{self._document.path.name}: {problem}")
        self._said = set(recognizer.problems)

    def report_approvals(self) -> None:
        if pending := [command.phrase for command in self._document.pending()]:
            warn(f"{len(pending)} actions are suspended ({textwrap.shorten(', '.join(pending), 80)}); {_APPROVE}")

    def outcome(self, outcome: Outcome) -> None:
        effect = "would act" if outcome.effect is Effect.ACTS and self._options.dry_run else outcome.effect
        choices, action = [choice.text for choice in outcome.choices], describe(outcome.action)
        if self._options.json:
            common.print_json(outcome.utterance.to_json() | {"effect": effect, "action": action, "choices": choices})
        else:
            detail = action or "  ".join(f"[{number}] {text}" for number, text in enumerate(choices, 1))
            print(common.summary(outcome.utterance), f"→ {effect}: {detail}" if detail else "", flush=True)


def listen(options: Namespace) -> None:
    document = _document(options)
    printer = _Printer(options, document)
    listener = Listener(document, common.profile(options), common.settings(options), printer, dry_run=options.dry_run)
    printer.report_approvals()

    def reloaded(_elsewhere: bool) -> None:
        listener.load().result()
        warn(f"reloaded {document.path.name}")
        printer.report_approvals()

    document.watch(reloaded, warn)
    signals.install(listener.stop, listener.talk)
    listener.run(wait_for_microphone=False)


def say(options: Namespace) -> int:
    document = _document(options)
    vocabulary = document.vocabulary
    lexicon = Lexicon(vocabulary.commands, vocabulary.lists, vocabulary.language)
    found = [h for h in lexicon.find(options.phrase) if vocabulary.commands[h.command].enabled]
    if not found:
        raise VoicecmdError(f"No command that is switched on matches {options.phrase!r}.")
    command = vocabulary.commands[found[0].command]
    action = session.action_for(vocabulary, Candidate(command, found[0].text, found[0].slots, 1))
    print(f"{command.phrase}: {describe(action) or 'no action'}", flush=True)
    if options.dry_run:
        return 0
    if document.approvals.pending(vocabulary, [command]):
        raise VoicecmdError(f"Its actions are not approved; {_APPROVE}.")
    runner = Runner(warn)
    try:
        return not runner.run(action).result()
    finally:
        runner.close()


def devices(_options: Namespace) -> None:
    print("\n".join(microphone.devices()) or "There are no microphones.")


def window(_options: Namespace) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise VoicecmdError("There is no screen to open the window on. Try `voicecmd demo` or `voicecmd --help`.")
    try:
        from voicecmd.gui import app
    except ImportError as error:
        raise VoicecmdError(
            f"Qt cannot start: {error}. docs/troubleshooting.md lists the libraries that it needs."
        ) from None
    return app.main()


def declare(verbs: arguments.Verbs) -> None:
    """Add this module's verbs and their options."""
    parser = arguments.verb(verbs, "listen", listen, "listen to the microphone and act")
    arguments.add_hearing(parser)
    arguments.add_device(parser)
    parser.add_argument("--dry-run", action="store_true", help="show actions instead of running them")
    parser.add_argument("--mode", choices=("always", "hold", "toggle", "wake"), help="when to listen (always)")
    parser.add_argument("--key", dest="talk_key", metavar="KEY", help="to hold or toggle with (f9)")

    parser = arguments.verb(verbs, "say", say, "try a command without a microphone")
    arguments.add_vocabulary(parser)
    parser.add_argument("--dry-run", action="store_true", help="show the action instead of running it")
    parser.add_argument("phrase")

    arguments.verb(verbs, "devices", devices, "list the microphones")
