"""What playing and reviewing have in common, whatever the game: the record, the match and the review."""
