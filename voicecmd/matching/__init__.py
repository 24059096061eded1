"""Evidence for a command: the speaker's vowels, the phone model, taught takes and the search."""
