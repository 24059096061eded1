"""The verbs that use the microphone and the desktop."""

import contextlib
import os
import sys
from argparse import Namespace

from voicecmd import signals
from voicecmd.actions.runner import Runner
from voicecmd.app import log
from voicecmd.app.configuration import Configuration
from voicecmd.app.workspace import Workspace
from voicecmd.audio import microphone, pipe, portaudio
from voicecmd.cli import arguments, common, printer
from voicecmd.cli.main import warn
from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import keys, steps


def _keep_standard_error() -> None:
    """Write through a descriptor of our own: while PortAudio starts, sounddevice points the usual one at nothing."""
    descriptor = os.dup(sys.stderr.fileno())
    sys.stderr = os.fdopen(descriptor, "w", encoding=sys.stderr.encoding, errors="backslashreplace")


def listen(options: Namespace) -> None:
    """Listen and act, until a signal or the end of standard input."""
    _keep_standard_error()
    if options.verbose:
        log.to_terminal()
    settings = common.settings(options)
    keys.talk_key(settings.talk_key)
    piped = pipe.NAME in (options.input, options.device)
    with contextlib.closing(printer.Printer(as_json=options.json)) as output:
        workspace = Workspace(
            common.documents(options),
            common.profile(options),
            settings,
            output,
            stream=pipe.Pipe(options.raw) if piped else None,
            dry_run=options.dry_run,
        )
        output.on_error = workspace.listener.fail
        output.active_commands = workspace.listener.active_commands
        for document in workspace.documents:
            printer.warn_of_approvals(document)
        signals.install(workspace.listener.stop, workspace.listener.talk)
        workspace.run(wait_for_microphone=False)


def say(options: Namespace) -> int:
    """Run the first command that a text says."""
    configuration = Configuration(common.sources(options))
    candidate = configuration.said_by(options.phrase)
    source = configuration.sources[candidate.vocabulary]
    if column := source.vocabulary.missing_column(candidate.command):
        raise VoicecmdError(f"The row of {candidate.text!r} has no {column}, which its action needs.")
    action = configuration.action_for(candidate)
    print(f"{candidate.command.phrase}: {steps.describe(action) or 'no action'}", flush=True)
    if options.dry_run:
        return 0
    if not source.allows(source.vocabulary, candidate.command):
        raise VoicecmdError(f"Its actions are not approved; {printer.HOW_TO_APPROVE}.")
    with contextlib.closing(Runner(warn, play=portaudio.play)) as runner:
        worked = runner.run(action, source.vocabulary.language).result()
    return 0 if worked else 1


def devices(_options: Namespace) -> None:
    """Print the names that `--device` takes."""
    print("\n".join(microphone.devices()) or "There are no microphones.")


def window(_options: Namespace) -> int:
    """Open the window."""
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise VoicecmdError("There is no screen to open the window on. Try `voicecmd demo` or `voicecmd --help`.")
    if sys.platform == "win32":
        with contextlib.suppress(ImportError):  # The recognizer says what is missing.
            import onnxruntime  # noqa: F401  It crashes if Qt has first loaded an older C++ runtime.
    try:
        from voicecmd.gui import app
    except ImportError as error:
        advice = "docs/troubleshooting.md lists the libraries that it needs."
        raise VoicecmdError(f"Qt cannot start: {error}. {advice}") from None
    return app.main()


def declare(verbs: arguments.Verbs) -> None:
    """Add this module's verbs and their options."""
    parser = arguments.verb(verbs, "listen", listen, "listen to the microphone and act")
    arguments.add_hearing(parser)
    arguments.add_device(parser)
    parser.add_argument("--dry-run", action="store_true", help="show actions instead of running them")
    parser.add_argument("--mode", choices=("always", "hold", "toggle", "wake"), help="when to listen (always)")
    parser.add_argument("--key", dest="talk_key", metavar="KEY", help="to hold or toggle with (f9)")
    parser.add_argument(
        "--sleep-after", dest="sleep_after_s", type=float, metavar="S", help="go to sleep after this long unused"
    )
    parser.add_argument("--verbose", action="store_true", help="write the log to standard error")
    arguments.add_raw(parser)
    parser.add_argument("input", nargs="?", choices=[pipe.NAME], metavar="-", help="listen to standard input instead")

    parser = arguments.verb(verbs, "say", say, "try a command without a microphone")
    arguments.add_vocabularies(parser)
    parser.add_argument("--dry-run", action="store_true", help="show the action instead of running it")
    parser.add_argument("phrase")

    arguments.verb(verbs, "devices", devices, "list the microphones")
