"""The commands of a chair, in groups. Each asks the guard before it touches the table."""
