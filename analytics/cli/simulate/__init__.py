"""`analytics simulate`, a module for each game."""
