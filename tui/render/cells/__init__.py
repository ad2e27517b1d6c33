"""The app in a terminal: its bytes in, and its frames out."""
