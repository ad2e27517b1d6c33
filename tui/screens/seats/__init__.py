"""Who is at a table: its waiting room, and the one editor of its seats."""
