"""What a player reads, as data that is worded for each reader when it is shown."""
