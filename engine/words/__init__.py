"""Dictionaries, and words as people write them."""
