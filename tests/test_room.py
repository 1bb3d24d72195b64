"""When the server ends a kernel whose tab never said goodbye."""

from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from cardlib.publish import room


class Kernels(dict):
    """The connections of each kernel, all last used long ago in the warm pool."""

    def get_kernel(self, kernel_id):
        return SimpleNamespace(last_activity=datetime.fromtimestamp(0, UTC), is_alive=self.is_alive)

    async def is_alive(self):
        return True

    def kernel_model(self, kernel_id):
        return {"connections": self[kernel_id]}

    async def shutdown_kernel(self, kernel_id, now):
        del self[kernel_id]


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100_000, time=lambda: clock.now)
    monkeypatch.setattr(room, "time", clock)
    return clock


def test_kernels_end_when_their_visitor_is_gone_or_idle(clock):
    kernels = Kernels(left=0, slow=0, lost=1, idle=1)
    class_room = room.Room(kernels, capacity=4, idle_s=600)
    for name in kernels:
        class_room.admit(name, still_there=name != "left")
    assert class_room.is_full

    def after(seconds):
        clock.now += seconds
        # Stepped by hand: Playwright may already be running an event loop in this process.
        with pytest.raises(StopIteration):
            class_room.sweep().send(None)
        return set(kernels)

    assert after(1) == {"slow", "lost", "idle"}
    assert not class_room.is_full
    kernels["lost"] = 0
    assert after(40) == {"slow", "lost", "idle"}
    assert after(10) == {"slow", "idle"}
    assert after(140) == {"idle"}
    assert after(420) == set()
