"""The scoreboard's tabs, and the coach's review."""
