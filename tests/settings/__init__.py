"""The wizard, the settings and the studio file."""
