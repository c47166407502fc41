"""The database: its tables, the queries that read it and the actions that change it."""
