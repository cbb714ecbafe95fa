"""The rules of the games. Time and chance are handed in; the only I/O is reading its own data."""
