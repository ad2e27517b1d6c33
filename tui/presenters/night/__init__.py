"""How an evening, or one game, is summed up."""
