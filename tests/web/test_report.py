from kanly.infra.history.figures import Scope, survey, wilson
from kanly.infra.history.report import render
from kanly.infra.store import Store
from tests.history.kit import kanly, save, simulated


def test_the_report_is_readable_on_a_small_phone(chromium, tmp_path):
    db = str(tmp_path / "kanly.db")
    save(db, simulated(1))
    kanly(db, "rebuild")
    with Store(db) as store:
        figures = survey(store, Scope())
    # The longest label, beside the counts of a large database.
    figures.crowds[0].battles[:] = [wilson("totals", 123_000, 123_456), wilson("explosion", 456, 123_456)]
    with chromium.new_page(viewport={"width": 320, "height": 640}) as page:
        page.set_content(render(figures))
        page.click("summary")
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        charts = page.locator("svg").evaluate_all("all => all.map(svg => svg.getBoundingClientRect().width)")
        assert min(charts) > 200
        assert {"<1%", ">99%"} <= set(page.locator(".value b").all_inner_texts())
