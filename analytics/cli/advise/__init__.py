"""`analytics advise`, a module for each game."""
