"""The weapons' models."""
