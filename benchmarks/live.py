"""A shipped vocabulary as the app listens for it: with the control phrases, and the session's priors."""

import numpy as np

from voicecmd import Candidate, Status, load_vocabulary
from voicecmd.app.configuration import Configuration, Source, prepare, with_programs
from voicecmd.app.session import Session

DESKS = ("desk-en", "desk-ru", "desk-es", "desk-fr", "desk-de")
# They stand for the installed programs, so that figures do not depend on the machine.
_PROGRAMS = ("firefox", "thunderbird", "terminal", "calculator", "text editor", "files", "settings", "libre office")


class Listening:
    """The session stays as it starts: awake, with no question open."""

    def __init__(self, name: str) -> None:
        programs = {program: program for program in _PROGRAMS}
        self.vocabulary = with_programs(load_vocabulary(name), lambda _language: programs)
        self.configuration = Configuration((Source(name, self.vocabulary),), with_controls=True)
        prepared = prepare(self.configuration)
        self.recognizer = prepared.recognizer
        self.recognizer.prior = Session(self.configuration, prepared.homonyms, focused=lambda: "").prior

    def accepted(self, samples: np.ndarray) -> list[Candidate]:
        """Return the commands and control phrases that a clip is accepted as, in order."""
        heard = self.recognizer.recognize(samples)
        return [utterance.candidates[0] for utterance in heard if utterance.status is Status.ACCEPTED]
