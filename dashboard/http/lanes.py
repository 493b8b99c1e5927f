"""Shares out waitress's threads and connections, so that no kind of request can take them all.

A thread waits while its client does not read, and waitress never drops such a client. So long requests have
threads of their own, and a client that has stopped is dropped once another needs its place.
"""

from typing import Any

from waitress.task import ThreadedTaskDispatcher

CONNECTIONS = 400  # a browser keeps six open
PAUSED_AFTER = 10.0  # seconds in which a client has read nothing
THREADS = {"pages": 8, "downloads": 8, "showdowns": 1, "equities": 1, "reports": 4}
_LANES = {
    "api/export": "downloads",
    "api/v1/export": "downloads",
    "api/v1/check": "downloads",
    "api/v1/fairness": "reports",
    "api/fair-play/report": "reports",
    "api/fair-play/audit": "reports",
    "api/v1/audit": "reports",
    "api/who-wins": "showdowns",
    "api/equity": "equities",
    "api/icm": "equities",
}


class Lanes:
    """Stands in for waitress's pool of threads, with a pool and a queue for each kind of request."""

    def __init__(self) -> None:
        self.channels: dict[int, Any] = {}  # the server's open connections
        self._pools: dict[str, Any] = {lane: ThreadedTaskDispatcher() for lane in THREADS}
        for lane, threads in THREADS.items():
            self._pools[lane].set_thread_count(threads)

    def add_task(self, channel: Any) -> None:
        path = getattr(channel.requests[0], "path", "")  # a malformed request has none
        channel.lane = _LANES.get(path.lstrip("/"), "pages")
        self._pools[channel.lane].add_task(channel)

    def drop_paused(self, now: float) -> None:
        """Frees a thread for each request that waits for one, from the clients that have paused longest."""
        for lane, pool in self._pools.items():
            with pool.lock:
                waiting = {channel for channel in pool.queue if channel.connected}
            paused = [
                channel
                for channel in self.channels.values()
                if channel.requests and channel.total_outbufs_len and channel.lane == lane
                if now - channel.last_activity >= PAUSED_AFTER and channel not in waiting
            ]
            for channel in sorted(paused, key=lambda each: each.last_activity)[: len(waiting)]:
                channel.handle_close()

    def make_room(self) -> None:
        """At the limit, closes the longest silent connection, sparing those that wait for a page."""

        def claim(channel: Any) -> tuple[bool, float]:
            awaits_page = channel.requests and channel.lane == "pages" and not channel.total_outbufs_len
            return bool(awaits_page), channel.last_activity

        if len(self.channels) >= CONNECTIONS:
            min(self.channels.values(), key=claim).handle_close()

    def shutdown(self) -> None:
        """Breaks off the downloads first, since their threads would wait for ever to send them."""
        for channel in list(self.channels.values()):
            if channel.requests and channel.lane == "downloads":
                channel.handle_close()
        for pool in self._pools.values():
            pool.set_thread_count(0)
        for pool in self._pools.values():
            pool.shutdown()
