"""The vocabularies that can be opened by name."""
