"""Getting good: how much chance someone gives away, and puzzles made of it."""
