"""Games and tables in the terminal."""
