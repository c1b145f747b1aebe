"""Peeveli: Hangman against a cheat, after Juha Sorva's exercise and Keith Schwarz's original."""
