"""Joins the pure parts to sockets, timers and the disk, on one asyncio thread."""
