"""What tests share: the running bot and its people, databases, processes and a browser."""
