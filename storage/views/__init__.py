"""Every read that a front end makes. Each checks the viewer's right itself, and writes nothing."""
