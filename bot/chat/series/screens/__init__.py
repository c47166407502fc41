"""What clients and staff see of a series."""
