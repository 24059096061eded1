"""Lists and tables as people keep them: reading their files, naming their rows, and merging them into a vocabulary."""
