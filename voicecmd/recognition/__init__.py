"""The streaming recognizer, the decision and the listening session."""
