"""The running program: the session, the listener, open vocabularies, approvals, enrolling and teaching."""

import logging

logging.getLogger("voicecmd").addHandler(logging.NullHandler())  # Silent until a program asks for the log.
