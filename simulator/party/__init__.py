"""Whole parties from a seed, with people who come late, sit out, leave and crash."""
