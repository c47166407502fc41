"""Receipts, contracts and refunds."""
