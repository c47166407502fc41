"""The steps of an import: reading the diary, staging the new rows, and publishing them."""
