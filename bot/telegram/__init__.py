"""The wire: how updates come in, and how replies and notices go out."""
