"""Reads what people type: text, durations, prices, phones, days and time zones."""
