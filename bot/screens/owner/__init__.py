"""What an owner sees."""
