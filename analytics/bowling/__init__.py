"""Bowling Solitaire."""
