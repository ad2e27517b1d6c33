"""The browser door. A page gets the same app as an SSH guest, as rows and buttons, and knows no game."""
