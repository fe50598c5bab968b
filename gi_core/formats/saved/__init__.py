"""The schemas of our own files, and lessons."""
