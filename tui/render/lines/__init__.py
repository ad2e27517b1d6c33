"""The app in plain lines, for a screen reader or a pipe. It is a third way of drawing the same screens."""
