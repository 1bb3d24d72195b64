"""What a bot answers with."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cardlib.message import Message


@dataclass(frozen=True)
class Choice:
    move: Any
    reason: Message  # may betray the bot's cards: show it only once the deal is over


Bot = Callable[[Any, random.Random], Choice]
