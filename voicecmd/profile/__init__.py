"""A speaker's recordings, their checks and their storage."""
