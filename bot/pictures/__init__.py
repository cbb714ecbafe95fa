"""The pictures that the bot posts, as PNG bytes."""
