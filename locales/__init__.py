"""Every word that a person reads in chat, as Fluent files in a folder for each language."""
