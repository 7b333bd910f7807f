"""What measures and probes share to set the real game up, drive it and watch it."""
