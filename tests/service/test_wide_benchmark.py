"""`scripts/bench --wide` leaves out no route. No time is judged here."""

from scripts.lib.benchmarks import wide
from scripts.lib.benchmarks.wide import library, routes, sites


def test_its_tour_is_accepted_by_every_route(tmp_path):
    with sites.Site(tmp_path, "1", sites.SMALL, all_on=True) as site:
        routes.tour(site)
        library.tour(site)
    assert {"POST /api/games/{id}/commands", "Game.clone"} <= site.times.keys()


def test_a_call_that_grows_is_a_miss_unless_it_must():
    flat = {size + kind: 20.0 for size in sites.SIZES for kind in ("", "_modules")}
    figures = {"kanly view": flat | {"many": 90}, "kanly games": flat | {"many": 90}, "kanly log": flat | {"long": 90}}
    assert list(wide.misses(figures)) == ["kanly view takes 20 ms at the small site, and 90 ms at many."]
