"""What a visitor can do."""
