"""Songs: syllables from sound or labels, phrases from HML, a grammar from the search, and new songs."""
