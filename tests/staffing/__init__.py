"""The staff, their roles and their menus."""
