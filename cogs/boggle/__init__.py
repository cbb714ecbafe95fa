"""Boggle on Discord."""
