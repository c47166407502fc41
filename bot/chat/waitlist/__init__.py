"""The waitlist, for visitors and for staff."""
