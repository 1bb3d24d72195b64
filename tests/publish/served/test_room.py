"""Who gets a place, and when the server ends a kernel whose tab never said goodbye."""

from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from cardlib.publish.served import room


class Kernels(dict):
    """The connections of each kernel, all last used long ago in the warm pool."""

    alive = True

    def get_kernel(self, kernel_id):
        return SimpleNamespace(last_activity=datetime.fromtimestamp(0, UTC), is_alive=self.is_alive)

    async def is_alive(self):
        return self.alive

    def kernel_model(self, kernel_id):
        return {"connections": self[kernel_id]}

    async def shutdown_kernel(self, kernel_id, now):
        del self[kernel_id]


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100_000, time=lambda: clock.now)
    monkeypatch.setattr(room, "time", clock)
    return clock


def run(coroutine):
    """Stepped by hand: Playwright may already be running an event loop in this process."""
    with pytest.raises(StopIteration) as done:
        coroutine.send(None)
    return done.value.value


def seated(kernels, capacity):
    """A room in which each kernel has a visitor of the same name."""
    class_room = room.Room(kernels, capacity, idle_s=600)
    for name in kernels:
        visit = class_room.enter(name)
        visit.kernel_id = name
        class_room.settle(visit, still_there=name != "left")
    return class_room


def test_kernels_end_when_their_visitor_is_gone_or_idle(clock):
    kernels = Kernels(left=0, slow=0, lost=1, idle=1)
    class_room = seated(kernels, capacity=4)
    assert class_room.enter("late") is None

    def after(seconds):
        clock.now += seconds
        run(class_room.sweep())
        return set(kernels)

    assert after(1) == {"slow", "lost", "idle"}
    assert class_room.enter("late")
    kernels["lost"] = 0
    assert after(40) == {"slow", "lost", "idle"}
    assert after(10) == {"slow", "idle"}
    assert after(140) == {"idle"}
    assert after(420) == set()


def test_three_turn_the_page_under_a_cap_of_four_and_a_fourth_still_gets_in(clock):
    kernels = Kernels(anna=1, ben=1, cem=1)
    class_room = seated(kernels, capacity=4)
    assert all(class_room.enter(name) for name in ("anna", "ben", "cem", "dora"))
    assert class_room.enter("emil") is None
    run(class_room.sweep())
    assert not kernels


def test_a_second_tab_takes_a_free_place_and_ends_nothing(clock):
    kernels = Kernels(anna=1)
    class_room = seated(kernels, capacity=2)
    assert class_room.enter("anna")
    run(class_room.sweep())
    assert set(kernels) == {"anna"}


@pytest.mark.parametrize("alive", [True, False])
def test_only_a_living_warm_kernel_is_handed_out(alive):
    kernels = Kernels(warm=0)
    class_room, page = room.Room(kernels, 4, 600), room.WarmPage("03", "warm", b"")
    class_room._warm, kernels.alive = [page], alive
    assert run(class_room.take_warm("04")) is None
    assert run(class_room.take_warm("03")) == (page if alive else None)
    assert ("warm" in kernels) == alive
