"""Pong on the screen."""
