"""Who someone is: being let in, their name, and their codes."""
