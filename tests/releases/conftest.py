import os

# These need the release installed, and minutes to play. `.ci/play-release` sees to both.
collect_ignore = [] if os.environ.get("FPSCHESS_RELEASE_PYTHON") else ["live"]
