"""Names that have moved to `vocabulary.keys`."""

from voicecmd.vocabulary.keys import talk_key  # noqa: F401

TALK_BUTTONS = ("mouse2", "mouse3", "mouse4", "mouse5")
