"""Free times, classes, the day and time off."""
