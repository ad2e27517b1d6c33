"""Sums: runs of ten hands that teach a child the additions which the game needs."""
