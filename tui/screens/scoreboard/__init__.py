"""The scoreboard: Result, History, Standings and Tonight."""
