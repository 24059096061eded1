"""The fine-tuned encoder: the second pass."""
