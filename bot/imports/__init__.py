"""What comes in from other programs: the steps and the words that the chat and the commands share."""
