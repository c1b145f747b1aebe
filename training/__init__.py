"""Fits the weights of the cunning Peeveli riddler to simulated games."""
