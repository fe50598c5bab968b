"""The learners, and what judges their runs."""
