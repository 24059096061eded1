"""The two acoustic models, their bundle, and adaptation to a speaker."""
