"""Rules and Settings."""
