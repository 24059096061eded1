"""The streaming model: the first pass."""
