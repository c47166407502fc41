"""The day, its pictures and figures, classes and time off."""
