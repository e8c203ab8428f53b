"""A bad link to a server, which also counts what crosses it. It runs in a process of its own."""

import heapq
import itertools
import multiprocessing
import random
import select
import socket
import time
from collections import Counter
from multiprocessing.connection import Connection

from .network import PORT

ADDRESS = ("127.0.0.1", PORT + 1)
SERVER = ("127.0.0.1", PORT)
# Of IPv4 and UDP.
HEADER_BYTES = 28
# Seconds each way, and the most by which a packet is early or late. Packets are 0.033 s apart,
# so this reorders about one in ten.
DELAY, JITTER = 0.075, 0.03
LOSS = 0.05

# Bytes, by the player in order of arrival, "up" or "down", and the second.
Traffic = Counter[tuple[int, str, int]]


class Link:
    ARGUMENTS = ("--bind", "{}:{}".format(*SERVER), "--advertise", "{}:{}".format(*ADDRESS))

    def __init__(self) -> None:
        self._orders, theirs = multiprocessing.Pipe()
        front = socket.socket(type=socket.SOCK_DGRAM)
        front.bind(ADDRESS)
        self._process = multiprocessing.get_context("fork").Process(
            target=_carry, args=(front, theirs)
        )
        self._process.start()
        front.close()

    def cut(self, player: int, seconds: float) -> None:
        self._orders.send((player, seconds))

    def take_traffic(self) -> Traffic:
        """All since this was last called."""
        self._orders.send(None)
        traffic: Traffic = self._orders.recv()
        return traffic

    def close(self) -> None:
        self._process.kill()
        self._process.join()


def _carry(front: socket.socket, orders: Connection) -> None:
    rng, order = random.Random(1), itertools.count()
    players: list[tuple[str, int]] = []
    backs: list[socket.socket] = []
    cut_until: dict[int, float] = {}
    in_flight: list[tuple[float, int, socket.socket, bytes, tuple[str, int]]] = []
    traffic: Traffic = Counter()
    while True:
        wait = max(in_flight[0][0] - time.monotonic(), 0) if in_flight else None
        sources: list[Connection | socket.socket] = [orders, front, *backs]
        ready, _, _ = select.select(sources, [], [], wait)
        now = time.monotonic()
        for source in ready:
            if not isinstance(source, socket.socket):
                if cut := orders.recv():
                    cut_until[cut[0]] = now + cut[1]
                else:
                    orders.send(traffic)
                    traffic.clear()
                continue
            packet, sender = source.recvfrom(2048)
            if source is front and sender not in players:
                players.append(sender)
                backs.append(socket.socket(type=socket.SOCK_DGRAM))
                backs[-1].bind((ADDRESS[0], 0))
            nth = players.index(sender) if source is front else backs.index(source)
            way, out, to = (
                ("up", backs[nth], SERVER) if source is front else ("down", front, players[nth])
            )
            traffic[nth, way, int(now)] += len(packet) + HEADER_BYTES
            if rng.random() >= LOSS and now > cut_until.get(nth, 0):
                due = now + DELAY + rng.uniform(-JITTER, JITTER)
                heapq.heappush(in_flight, (due, next(order), out, packet, to))
        while in_flight and in_flight[0][0] <= now:
            _, _, out, packet, to = heapq.heappop(in_flight)
            out.sendto(packet, to)
