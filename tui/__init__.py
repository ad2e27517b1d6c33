"""Card Table's terminal app. Its command line is public; its modules are not."""

__version__ = "2.0.0"
