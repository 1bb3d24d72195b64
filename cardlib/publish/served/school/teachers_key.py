"""The teacher's key is traded for two secrets, and the teacher's routes need both.

The cookie ends with the browser's session, but goes to every server on this host, whatever its
port. The proof is in the page's address and storage, which other ports cannot read.
"""

from __future__ import annotations

import hmac

from tornado.web import RequestHandler


def from_key(handler: RequestHandler, purpose: str) -> str:
    """A secret from which neither the key nor the other secret can be told."""
    key: str = handler.settings["group"].key
    return hmac.digest(key.encode(), purpose.encode(), "sha256")[:16].hex()


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())


def has_key(handler: RequestHandler) -> bool:
    return _same(handler.get_query_argument("key", ""), handler.settings["group"].key)


def is_teacher(handler: RequestHandler) -> bool:
    """By the cookie alone, which is enough only to open lessons without a nickname."""
    cookie = handler.get_cookie(f"cardlib-teacher-{handler.settings['group'].id}") or ""
    return _same(cookie, from_key(handler, "cookie"))


def is_proven_teacher(handler: RequestHandler) -> bool:
    proof = handler.get_query_argument("proof", "")
    return is_teacher(handler) and _same(proof, from_key(handler, "proof"))
