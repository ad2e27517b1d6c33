"""A table that guests share: it has a code, a host, watchers and chat, and goes on without whoever is away."""
