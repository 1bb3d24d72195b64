"""Loaded before nbval, whose jsonschema would spend two seconds on an optional IRI grammar."""

import sys

sys.modules.setdefault("rfc3987_syntax", None)
