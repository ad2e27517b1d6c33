"""Who someone is, how they prove it, and what they prefer."""
