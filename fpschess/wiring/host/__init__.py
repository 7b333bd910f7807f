"""The job of the program that holds the referee."""
