"""What holds across all features."""
