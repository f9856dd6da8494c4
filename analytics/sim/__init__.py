"""Runs of any game: random streams, chunks, executors, the Parquet store and statistics."""
