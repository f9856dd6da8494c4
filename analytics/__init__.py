"""Exact play, advice and statistics for five games by Sid Sackson."""
