"""Keeps the busy times of outside calendars up to date."""
