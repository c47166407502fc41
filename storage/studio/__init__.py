"""The rows of studios, their staff and their invitations."""
