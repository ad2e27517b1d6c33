"""Small things that every other package uses: time, rate limits, refusals and people's text."""
