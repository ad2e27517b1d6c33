"""The terminal at the other end: what it can show, and the keys that it sends."""
