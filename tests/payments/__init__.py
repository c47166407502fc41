"""Deposits, receipts and refunds."""
