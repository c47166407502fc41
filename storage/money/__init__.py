"""The rows of payments and passes."""
