"""The event log, webhooks' queues and calendar feeds."""
