"""Answers to what people write in their own words: times to tap, or the screen that they asked about."""
