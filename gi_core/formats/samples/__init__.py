"""Labelled strings, as people type and save them."""
