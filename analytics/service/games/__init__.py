"""The requests and routes of each game."""
