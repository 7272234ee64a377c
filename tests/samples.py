"""Where the files that tests read are kept."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
RELEASED = ROOT / "tests" / "released"  # JSON that each released format version wrote
