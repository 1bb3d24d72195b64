"""Who has a kernel: the cap on visitors, the warm pool, and ending kernels that nobody uses."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

SWEEP_S = 2
FIRST_CONNECTION_S = 180  # a whole class may be fetching the scripts over one weak network
RECONNECTION_S = 45
REHEAT_S = 120  # with the room empty for this long, the next class may be coming
AT_ONCE = 4  # kernels that warm up together; many more would only time out together


@dataclass
class Visit:
    began: float
    last_seen: float
    patience: float  # without a connection


class Room:
    def __init__(self, kernels: Any, capacity: int, idle_s: float) -> None:
        self._kernels, self._capacity, self._idle_s = kernels, capacity, idle_s
        self._visits: dict[str, Visit] = {}
        self._arriving = 0
        self._last_busy = time.time()

    @property
    def is_full(self) -> bool:
        return self._arriving + sum(k in self._kernels for k in self._visits) >= self._capacity

    @contextmanager
    def arrival(self) -> Iterator[None]:
        """Holds a place while a page is being rendered."""
        self._arriving += 1
        try:
            yield
        finally:
            self._arriving -= 1

    def admit(self, kernel_id: str, still_there: bool) -> None:
        now = time.time()
        self._visits[kernel_id] = Visit(now, now, FIRST_CONNECTION_S if still_there else 0)

    async def watch(self, lesson: str, class_size: int) -> None:
        while True:
            await asyncio.sleep(SWEEP_S)
            await self.sweep()
            if self._visits or self._arriving:
                self._last_busy = time.time()
            elif time.time() - self._last_busy > REHEAT_S:
                await self.preheat(lesson, class_size)

    async def sweep(self) -> None:
        for kernel_id in list(self._visits):
            # Its tab may be ending it at this moment; the next sweep tries again.
            with suppress(Exception):
                await self._sweep(kernel_id)

    async def _sweep(self, kernel_id: str) -> None:
        visit = self._visits[kernel_id]
        if kernel_id not in self._kernels:
            del self._visits[kernel_id]
            return
        kernel, now = self._kernels.get_kernel(kernel_id), time.time()
        if self._kernels.kernel_model(kernel_id)["connections"]:
            visit.last_seen, visit.patience = now, RECONNECTION_S
        # Time in the warm pool is not idleness.
        idle = now - max(kernel.last_activity.timestamp(), visit.began) > self._idle_s
        if idle or now - visit.last_seen > visit.patience or not await kernel.is_alive():
            await self._kernels.shutdown_kernel(kernel_id, now=True)

    async def preheat(self, lesson: str, size: int) -> None:
        """Voila would refill its pool at every handout, just when the class needs the processor.

        So the pool has a size only while it is being filled; once it is empty, starts are cold.
        """
        kernels = self._kernels
        while (have := kernels.get_pool_size(lesson)) < size - len(self._visits):
            kernels.kernel_pools_config[lesson] = {"pool_size": min(have + AT_ONCE, size)}
            kernels.fill_if_needed(delay=0, notebook_name=lesson)
            del kernels.kernel_pools_config[lesson]
            for entry in list(kernels._pools[lesson]):
                await (await entry)["task"]
