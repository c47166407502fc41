"""The two databases: connections, tables, migrations and locks."""
