"""Programs that the benchmarks run as if they were Lambda functions."""
