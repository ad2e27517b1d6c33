"""Hosting: one process, one loop, and one app for each guest. Only the doors know a transport."""
