"""Films recorded duels, out of sight. Only `filming` and the encoders import PyAV."""
