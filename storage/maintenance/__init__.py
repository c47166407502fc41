"""Looking after the rows: backups, checks and pruning."""
