"""How much memory this process holds."""

import math
import re
from pathlib import Path


def resident_mb() -> float:
    """Not a number on a system other than Linux."""
    status = Path("/proc/self/status")
    found = re.search(r"VmRSS:\s*(\d+)", status.read_text()) if status.exists() else None
    return int(found[1]) / 1024 if found else math.nan
