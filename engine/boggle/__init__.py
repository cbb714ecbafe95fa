"""Boggle."""
