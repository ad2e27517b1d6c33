"""The browser door. A page gets the same app as an SSH guest, as values and buttons, and knows no game."""
