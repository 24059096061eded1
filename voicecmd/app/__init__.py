"""The running program: session, listener, open vocabularies, approvals, enrolling and teaching."""
