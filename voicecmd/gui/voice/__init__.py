"""The Voice page, the first run, and the dialog that records takes."""
