"""The Textual app, and its parts: input, navigation and appearance."""
