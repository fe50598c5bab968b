"""For notebooks: pictures of our objects, the player in a cell, and DataFrames in and out."""
