"""Today's deal: the same cards for everyone, and one try at the hard bot."""
