"""Pure functions from a view and a selection to a screen's values. They know no Textual, window size or game."""
