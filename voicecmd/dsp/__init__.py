"""Pure signal processing: frames, the noise floor, syllables and AR spectra."""
