"""Who the staff are, and which group is theirs."""
