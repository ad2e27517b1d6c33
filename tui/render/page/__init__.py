"""The app in a browser. The page's own files are in `static/`."""
