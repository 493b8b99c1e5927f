"""Run by the build under test: `timed_pages.py DATABASE` prints each page, case and time as JSON."""

import json
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parent))

    from pages import time_pages

    print(json.dumps([(each.page, each.case, each.seconds) for each in time_pages(Path(sys.argv[1]))]))
