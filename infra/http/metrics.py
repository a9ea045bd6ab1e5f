"""Prometheus metrics of one process. They count hidden steps too, so only the operator may read them."""

from __future__ import annotations

from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from kanly.infra.service.service import Service


class Metrics(Collector):
    def __init__(self, service: Service) -> None:
        self._service = service
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)
        self._requests = Histogram(
            "kanly_request_seconds", "Time until the reply began.", ("route", "status"), registry=self._registry
        )

    def served(self, route: str, status: int, seconds: float) -> None:
        self._requests.labels(route, status).observe(seconds)

    def text(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        service = self._service
        yield GaugeMetricFamily("kanly_live_games", "Games held in memory.", len(service.games))
        yield GaugeMetricFamily("kanly_open_streams", "Open event streams.", len(service.feeds.streams))
        steps = GaugeMetricFamily("kanly_follower_lag_steps", "Steps not yet in a read model.", labels=["model"])
        seconds = GaugeMetricFamily("kanly_follower_lag_seconds", "Time since it had them all.", labels=["model"])
        damaged = GaugeMetricFamily("kanly_damaged_games", "Games that it could not fold.", labels=["model"])
        rebuilding = GaugeMetricFamily("kanly_follower_rebuilding", "1 during a rebuild.", labels=["model"])
        for name, following in service.following.items():
            steps.add_metric([name], following.follower.behind())
            seconds.add_metric([name], following.lag_seconds)
            damaged.add_metric([name], len(following.follower.damaged()))
            rebuilding.add_metric([name], following.follower.rebuilding())
        yield from (steps, seconds, damaged, rebuilding)
