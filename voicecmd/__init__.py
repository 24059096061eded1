"""Offline voice commands."""
