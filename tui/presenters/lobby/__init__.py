"""The lobby, and the menus that it opens."""
