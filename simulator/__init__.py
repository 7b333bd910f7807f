"""The real referee and seats on a simulated network and clock, for the tests and the benchmarks."""
