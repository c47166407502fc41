"""The browser demo: the real bot on a throwaway database, talking to the Bot API double, with a page for its chats."""
