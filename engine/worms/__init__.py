"""Squiggly Worms."""
