"""Commands, buttons and messages: Discord in, Discord out."""
