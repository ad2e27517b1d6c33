"""Tables, and the chairs that are the only way to them. Nothing here knows of Textual, SSH or any one game."""
