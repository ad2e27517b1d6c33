"""Screens. They know no game: each game's own words and screens come from its kit."""
