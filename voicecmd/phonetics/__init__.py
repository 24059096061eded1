"""Text to sounds, and each language's vowels."""
