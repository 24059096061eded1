"""A back end for each kind of desktop."""
