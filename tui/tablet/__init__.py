"""Sums on a tablet, for the children of this keyboard."""
