"""The hard bot's trainer: python -m tests.train [--turns N]

The real rules are too slow for the millions of rounds that it needs, so `Tables` plays thousands of rounds at once on
counts of cards. Tests hold it to the rules and to `Features`. Everything is seeded.
"""
