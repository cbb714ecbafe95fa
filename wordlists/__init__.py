"""Builds the dictionaries and dice in engine/words/data from pinned sources."""
