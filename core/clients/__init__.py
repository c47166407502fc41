"""Finding a studio's clients, and erasing them."""
