"""Where the tests find their data."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests" / "released"
SHARED = ROOT.parent / "shared"  # recorded games; a test that needs them is skipped without
