"""Actions and views, called directly by everyone."""
