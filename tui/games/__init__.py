"""What differs by game: its table, presenter, words and lesson."""
