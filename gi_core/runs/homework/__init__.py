"""Homework: `setting` makes the problems, `credit` judges one answer, and `marking` a whole class."""
