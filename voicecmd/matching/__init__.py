"""The homogeneity method of the papers: AR distances, criteria, fuzzy decoding, vowels and takes."""
