"""The names that `import voicecmd` offers."""

from voicecmd.app.iterating import listen
from voicecmd.app.outcome import Effect, Outcome
from voicecmd.app.teaching import enrol, teach
from voicecmd.audio.files import read as read_audio
from voicecmd.errors import VoicecmdError
from voicecmd.profile.store import Profile
from voicecmd.recognition.recognizer import Recognizer
from voicecmd.recognition.results import Candidate, Reason, Status, Utterance
from voicecmd.settings import Settings
from voicecmd.vocabulary.commands import Command, Vocabulary
from voicecmd.vocabulary.files import load as load_vocabulary

__all__ = [
    "Candidate",
    "Command",
    "Effect",
    "Outcome",
    "Profile",
    "Reason",
    "Recognizer",
    "Settings",
    "Status",
    "Utterance",
    "Vocabulary",
    "VoicecmdError",
    "enrol",
    "listen",
    "load_vocabulary",
    "read_audio",
    "teach",
]
