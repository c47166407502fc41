"""The ways out: replies and notices to chats, and events to studios' webhooks."""
