"""Grammars in other programs' notations."""
