"""Vocabularies: letters, the bit-set index, the word-list reader and the shipped lists."""
