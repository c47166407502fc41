"""The screens of passes."""
