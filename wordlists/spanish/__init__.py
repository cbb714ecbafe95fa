"""The rules of the Spanish dictionary."""
