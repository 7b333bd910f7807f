"""Programs that a measure starts in a process of their own, and that report on themselves."""
