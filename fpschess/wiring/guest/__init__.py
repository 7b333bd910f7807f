"""The job of a program that joins."""
