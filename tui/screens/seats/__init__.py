"""The one editor of a table's seats. `SeatsScreen` is made of a class for each group of its keys."""
