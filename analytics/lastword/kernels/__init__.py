"""The compiled core: rating moves, searching and self-play."""
