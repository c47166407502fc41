"""Everything that changes a studio. Each action is one transaction, shared by the chat, the sweep and the commands."""
