"""The rules of booking. Pure and synchronous: `now` is always an argument."""
