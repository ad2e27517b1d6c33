"""What every game's table has."""
