"""A party: one table, this terminal as its shared screen, and the guests on their phones."""
