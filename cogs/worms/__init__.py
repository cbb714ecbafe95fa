"""Squiggly Worms on Discord."""
