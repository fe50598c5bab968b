"""Questions about a finished grammar: its classes, its canonical form, and how it differs from another."""
