"""A table that people join from elsewhere, and the parts that only it has."""
