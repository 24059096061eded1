"""Sound in and out: the microphone, files and resampling."""
