"""Each runs one pure part: gives it frames and the time, and carries out what it returns."""
