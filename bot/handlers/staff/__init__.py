"""What staff can do, in their group or in private."""
