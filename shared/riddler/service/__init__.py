"""Use cases: load, apply the rules, write back, show the result."""
