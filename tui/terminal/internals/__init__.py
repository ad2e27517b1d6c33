"""Every use of Textual's private parts. Each has a test, in tests/terminal/test_internals.py or with the page's."""
