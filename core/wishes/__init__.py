"""What a client asks for in their own words, and the reader that finds it in a message."""
