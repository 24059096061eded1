"""Rebuilds the phone model: `python -m training --help`."""
