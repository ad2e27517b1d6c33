"""Seats, turns, bots' timing and storage. Nothing here knows of Textual or SSH."""
