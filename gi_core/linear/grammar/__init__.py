"""Words, samples and context-free grammars: their rules, their notation, and parsing with them."""
