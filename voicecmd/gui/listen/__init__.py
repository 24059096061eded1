"""The Listen page: the state, what to say, and what was heard."""
