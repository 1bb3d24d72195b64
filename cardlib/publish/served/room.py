"""Who has a kernel: the cap on visitors, the warm pool, and ending kernels that nobody uses."""

from __future__ import annotations

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

SWEEP_S = 2
FIRST_CONNECTION_S = 180  # a whole class may be fetching the scripts over one weak network
RECONNECTION_S = 45
REHEAT_S = 120  # with the room empty for this long, the next class may be coming
AT_ONCE = 4  # kernels that warm up together; many more would only time out together


@dataclass(eq=False)
class Visit:
    """One page in one browser, from its request on."""

    visitor: str
    kernel_id: str = ""
    arriving: bool = True  # its page is still being made
    replaced: bool = False  # a newer page has its place
    began: float = 0
    last_seen: float = 0
    patience: float = math.inf  # without a connection


@dataclass(frozen=True)
class WarmPage:
    lesson: str
    kernel_id: str
    html: bytes


class Room:
    def __init__(self, kernels: Any, capacity: int, idle_s: float) -> None:
        self._kernels, self._capacity, self._idle_s = kernels, capacity, idle_s
        self._visits: list[Visit] = []  # the oldest first
        self._warm: list[WarmPage] = []
        self._last_busy = time.time()

    def enter(self, visitor: str) -> Visit | None:
        """A place for a new page, or None if the class is full."""
        seated = [
            visit
            for visit in self._visits
            if not visit.replaced and (visit.arriving or visit.kernel_id in self._kernels)
        ]
        if len(seated) >= self._capacity:
            spare = self._spare_place(visitor, seated)
            if spare is None:
                return None
            spare.replaced = True
        self._visits.append(Visit(visitor))
        return self._visits[-1]

    def visitor_with(self, kernel_id: str) -> str | None:
        return next((visit.visitor for visit in self._visits if visit.kernel_id == kernel_id), None)

    def _spare_place(self, visitor: str, seated: list[Visit]) -> Visit | None:
        """The visitor's own earlier page, or one that somebody else is turning away from."""
        if own := [visit for visit in seated if visit.visitor == visitor]:
            return min(own, key=self._is_connected)
        newest = {visit.visitor: visit for visit in seated}
        for visit in seated:
            successor = newest[visit.visitor]
            if successor is not visit and (successor.arriving or not self._is_connected(visit)):
                return visit
        return None

    def _is_connected(self, visit: Visit) -> bool:
        if visit.arriving or visit.kernel_id not in self._kernels:
            return False
        return bool(self._kernels.kernel_model(visit.kernel_id)["connections"])

    def settle(self, visit: Visit, still_there: bool) -> None:
        """The page has been sent, or has failed."""
        visit.arriving = False
        visit.began = visit.last_seen = time.time()
        visit.patience = FIRST_CONNECTION_S if still_there else -1

    async def watch(self, warm_page: Callable[[], Awaitable[WarmPage]], class_size: int) -> None:
        while True:
            await asyncio.sleep(SWEEP_S)
            await self.sweep()
            if self._visits:
                self._last_busy = time.time()
            elif time.time() - self._last_busy > REHEAT_S:
                self._last_busy = time.time()
                with suppress(Exception):  # the lesson may be under repair; it then starts cold
                    await self.preheat(warm_page, class_size)

    async def sweep(self) -> None:
        for visit in [visit for visit in self._visits if not visit.arriving]:
            # Its tab may be ending it at this moment; the next sweep tries again.
            with suppress(Exception):
                await self._sweep(visit)

    async def _sweep(self, visit: Visit) -> None:
        if visit.kernel_id not in self._kernels:
            self._visits.remove(visit)
            return
        kernel, now = self._kernels.get_kernel(visit.kernel_id), time.time()
        if self._is_connected(visit):
            visit.last_seen, visit.patience = now, RECONNECTION_S
        # Time in the warm pool is not idleness.
        idle = now - max(kernel.last_activity.timestamp(), visit.began) > self._idle_s
        gone = visit.replaced or now - visit.last_seen > visit.patience
        if idle or gone or not await kernel.is_alive():
            await self._kernels.shutdown_kernel(visit.kernel_id, now=True)

    async def preheat(self, warm_page: Callable[[], Awaitable[WarmPage]], size: int) -> None:
        """Never at a handout, as Voila's own pool would: the class needs the processor then."""
        while (wanted := size - len(self._visits) - len(self._warm)) > 0:
            pages = await asyncio.gather(*(warm_page() for _ in range(min(wanted, AT_ONCE))))
            self._warm += pages

    async def take_warm(self, lesson: str) -> WarmPage | None:
        while self._warm and self._warm[0].lesson == lesson:
            page = self._warm.pop(0)
            if page.kernel_id not in self._kernels:
                continue
            if await self._kernels.get_kernel(page.kernel_id).is_alive():
                return page
            await self._kernels.shutdown_kernel(page.kernel_id, now=True)
        return None
