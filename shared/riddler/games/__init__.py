"""The rules, strategies and solvers. Pure: no clock, environment, network or global randomness."""
