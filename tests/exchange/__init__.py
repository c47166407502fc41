"""Events and spreadsheets."""
