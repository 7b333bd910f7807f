"""The one clock of a running program. On Windows, `time.monotonic` moves in steps of a whole tick."""

import time

now = time.perf_counter
