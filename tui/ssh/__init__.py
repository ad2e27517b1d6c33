"""The SSH server: one process, one loop, and one app for each guest."""
