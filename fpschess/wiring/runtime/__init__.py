"""The network's thread, with its clock, timers and tasks."""
