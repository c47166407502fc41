"""What the chat needs decided: people, links and command menus."""
