"""Screens bind keys to a table, and assign what its views hold to widgets."""
