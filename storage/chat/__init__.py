"""What the chat remembers: people, cards and the outbox."""
