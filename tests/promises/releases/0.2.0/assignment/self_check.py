"""Mark your own work: python self_check.py [your .py file or notebook]"""

import sys
from pathlib import Path

from spectral_from_scratch.course import self_check

if __name__ == "__main__":
    here = Path(__file__).parent
    work = sys.argv[1] if len(sys.argv) > 1 else here / "starter.py"
    sys.exit(0 if self_check(work, here / "assignment.ini") else 1)
