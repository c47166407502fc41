"""Measures the real process over HTTP against the Bot API double. `docs/performance.md` has the method."""
