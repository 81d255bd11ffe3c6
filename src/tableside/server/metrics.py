"""What the host may watch, in Prometheus's format. Nothing here names a table or a person."""

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    Summary,
)

_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.tables = Gauge("tableside_open_tables", "Tables in memory.", registry=registry)
        self.sockets = Gauge("tableside_sockets", "Open WebSockets.", registry=registry)
        self.actions = Histogram(
            "tableside_action_seconds",
            "From an action's arrival until it is on disk and every screen has been told.",
            buckets=_SECONDS,
            registry=registry,
        )
        self.commits = Summary(
            "tableside_commit_entries", "Entries that shared a commit.", registry=registry
        )
        self.races = Counter(
            "tableside_lost_races",
            "Entries that another process got in ahead of.",
            registry=registry,
        )
        self.refusals = Counter(
            "tableside_refusals", "Refused requests, by HTTP status.", ["status"], registry=registry
        )
        self.dropped = Counter(
            "tableside_dropped_screens", "Screens dropped for falling behind.", registry=registry
        )
