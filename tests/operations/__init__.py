"""Installing, running, upgrading and backing up."""
