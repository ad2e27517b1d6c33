"""What one person can reach, from start to quit. Screens need not ask whether they are at home or a guest."""
