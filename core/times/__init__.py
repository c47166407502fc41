"""Real time and the wall clock: spans, opening hours, rotas and periods."""
