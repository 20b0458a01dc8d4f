"""The server does no work twice, and none for a client that has gone."""

import ast
import asyncio
import gc
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from chats import LAST, messages, simulated_chat
from starlette.concurrency import run_in_threadpool

import reverse_wordle
from reverse_wordle.engine.inference import day
from reverse_wordle.engine.learning import learner
from reverse_wordle.groups.knowledge import learner_of
from reverse_wordle.groups.opening import open_group
from reverse_wordle.system.cache import Memory
from reverse_wordle.web import bodies, routes
from reverse_wordle.web.app import Guard


def counting(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(1) or real(*given))
    return calls


def test_a_chat_is_learnt_once(monkeypatch):
    learnt, inferred = (
        counting(monkeypatch, learner, "learn_quickly"),
        counting(monkeypatch, day, "infer"),
    )
    text = messages(LAST - 5)
    first = routes.guess(bodies.AboutGrids(text=text))
    assert routes.guess(bodies.AboutGrids(text=text), hint=1)["hints"] and len(inferred) == 1
    assert routes.replay(bodies.WithOptions(text=text))
    assert routes.guess(bodies.AboutGrids(text=f"{text}\n")) == first and len(learnt) == 6
    routes.guess(bodies.AboutGrids(text=text, opener=["p2=crane"]))
    assert len(learnt) == 11


def test_a_groups_verdict_follows_what_is_stored(monkeypatch):
    reverse_wordle.guess(messages(LAST - 3), group="g")
    inferred, body = counting(monkeypatch, day, "infer"), bodies.AboutGrids.model_construct(group="g")
    assert routes.guess(body) == routes.guess(body) and len(inferred) == 1
    reverse_wordle.record_answer(LAST - 1, simulated_chat()[1][LAST - 1])
    assert routes.guess(body)["grids"] == 3 and len(inferred) == 2
    reverse_wordle.find_group("g").forget_player("p1")
    assert routes.guess(body)["grids"] == 2


def test_an_old_day_of_a_group_is_learnt_once(monkeypatch):
    reverse_wordle.guess(messages(LAST - 8), group="g")
    learnt = counting(monkeypatch, learner, "learn_quickly")
    assert reverse_wordle.guess(group="g", day=LAST - 5) and reverse_wordle.replay(group="g", day=LAST - 5)
    assert len(learnt) == 4  # with the day itself, for its luck


def test_work_stops_when_the_client_has_gone(monkeypatch):
    began, gone, real = threading.Event(), threading.Event(), learner.learn_quickly
    monkeypatch.setattr(learner, "learn_quickly", lambda *given: (began.set(), gone.wait(60), real(*given)))
    learnt, sent = (
        counting(monkeypatch, learner, "learn_quickly"),
        [{"type": "http.request", "body": b""}],
    )

    async def receive():
        if sent:
            return sent.pop()
        await asyncio.to_thread(began.wait, 60)
        asyncio.get_running_loop().call_later(0.05, gone.set)
        return {"type": "http.disconnect"}

    async def app(*_):
        await run_in_threadpool(reverse_wordle.guess, messages())
        pytest.fail("The work ran to its end")

    asyncio.run(
        Guard(app, "127.0.0.1", None)({"type": "http", "headers": [(b"host", b"localhost")]}, receive, None)
    )
    assert len(learnt) == 1


def test_memory_is_bounded_and_makes_a_value_once():
    memory, made = Memory(4), []

    def get(key):
        return memory.get(key, lambda: (made.append(key), time.sleep(0.01), key)[-1], len)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(get, ["aa"] * 8)) == ["aa"] * 8
    for key in ["bb", "aa", "cc", "too long", "too long", "aa", "bb"]:
        get(key)
    assert made == ["aa", "bb", "cc", "too long", "too long", "bb"]


def test_each_value_may_have_its_own_size():
    memory = Memory(10)
    for key, size in [("a", 3), ("b", 3), ("c", 3), ("d", 6)]:
        memory.get(key, key.upper, lambda _, size=size: size)
    assert list(map(memory.peek, "abcd")) == [None, None, "C", "D"]


def test_requests_at_once_restore_what_was_learnt():
    """Python 3.11 can fail when threads take turns inside `ast.parse`, which `numpy.load` calls."""
    reverse_wordle.guess(messages(LAST - 2), group="g")
    with open_group(None, "g") as group:
        past, usual = replace(learner_of(group, LAST), checkpoints=None), gc.get_threshold()

    def players(depth):  # the fault needs stacks of different depths
        return players(depth - 1) if depth else sorted(past.before(LAST).players)

    # A collection in the middle of parsing gives another thread its turn.
    gc.callbacks.append(lambda *_: sys._getframe(1).f_code is ast.parse.__code__ and time.sleep(1e-4))
    gc.set_threshold(10, 10**6)
    try:
        with ThreadPoolExecutor(3) as pool:
            assert list(pool.map(players, range(6))) == [["p1", "p2", "p3"]] * 6
    finally:
        gc.set_threshold(*usual)
        gc.callbacks.pop()
