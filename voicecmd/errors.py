"""The root of every error that a user can cause or cure."""


class VoicecmdError(Exception):
    """A problem whose message is fit to show to the user as it stands."""
