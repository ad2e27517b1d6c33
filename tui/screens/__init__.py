"""Screens: each declares its keys, holds its selection, and assigns a presenter's values to its widgets."""
