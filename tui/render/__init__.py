"""The three ways to show one app: in a terminal's cells, on a page, and in plain lines."""
