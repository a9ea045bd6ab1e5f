"""A league evening, from the organiser's first click to the standings."""

import re
from uuid import UUID

from playwright.sync_api import expect

from tests.web.offstage import look_again, named, playing
from tests.web.site import PHONE


def open_table(host, league, title, faction):
    host.page.goto(league)
    host.page.get_by_role("link", name="Open a table in this league").click()
    expect(host.page.get_by_role("combobox", name="League")).not_to_have_value("")
    host.page.locator(f"[data-faction={faction}]").click()
    host.page.get_by_label("Title").fill(title)
    host.page.get_by_text("More options").click()
    host.page.get_by_label("Turns").select_option("1")
    host.button("Invite friends").click()
    return host.page.get_by_label("Invitation 1").input_value()


def test_two_tables_of_a_league_play_to_its_standings(site):
    irulan, gurney = named(site, "Irulan"), named(site, "Gurney")
    chani, piter = named(site, "Chani", PHONE), named(site, "Piter", PHONE)
    irulan.page.get_by_label("The name of a new league").fill("The Landsraad")
    irulan.button("Found a league").click()
    irulan.page.get_by_label("Their name").fill("gurney")
    irulan.button("Add a host").click()
    expect(irulan.page.get_by_text("Gurney")).to_be_visible()
    league = irulan.page.url
    piter.page.goto(league)
    expect(piter.page.get_by_text("No game has finished yet")).to_be_visible()
    expect(piter.page.get_by_role("link", name="Open a table")).to_have_count(0)

    # If nobody does anything, the Guild wins.
    tables = [(irulan, "guild", chani, "emperor", "Table one"), (gurney, "atreides", piter, "guild", "Table two")]
    for host, hosts_faction, guest, guests_faction, title in tables:
        guest.page.goto(open_table(host, league, title, hosts_faction))
        expect(guest.page.locator(".facts")).to_contain_text("The Landsraad")
        guest.page.locator(f"[data-faction={guests_faction}]").click()
        guest.button("Take my seat").click()
        host.button("Start the game").click()
        guest.asked("keep_traitor")
    for host, _, guest, _, _ in tables:
        # With their pages away, no empty question is answered for them in the midst of the moves below.
        table_page = host.page.url
        for player in (host, guest):
            player.page.goto(league)
        with playing(site, site.store.load(UUID(table_page.rpartition("/")[2]))) as table:
            while table.asked:
                table.default()
        guest.page.goto(table_page)
        expect(guest.page.locator(".ending")).to_contain_text("Spacing Guild win")

    chani.page.get_by_role("link", name="Standings").click()
    rows = chani.page.locator(".standings tbody tr")
    expect(rows).to_have_count(4)
    figures = {row[1]: row[2:] for row in (re.split(r"\s+", text) for text in rows.all_inner_texts())}
    assert {name: row[:2] for name, row in figures.items()} == {
        "Irulan": ["1", "1"],
        "Piter": ["1", "1"],
        "Gurney": ["1", "0"],
        "Chani": ["1", "0"],
    }
    assert set(list(figures)[:2]) == {"Irulan", "Piter"} and float(figures["Piter"][2]) > float(figures["Chani"][2])

    chani.page.locator(".listing", has_text="Won by Irulan").click()
    chani.button("Make a link for a friend").click()
    friend = site.visitor(PHONE)
    friend.page.goto(chani.page.get_by_label("Link to this page").input_value())
    expect(friend.page.locator("h1")).to_have_text("Table one")
    expect(friend.page.locator(".chairs li", has_text="Irulan")).to_contain_text("Won")
    friend.page.get_by_role("link", name="Watch the replay").click()
    expect(friend.page.locator(".verdict")).to_contain_text("Audit: sound")

    look_again(irulan)
    irulan.page.locator("li", has_text="Table two").get_by_role("button", name="Take out").click()
    irulan.button("Take it out").click()
    expect(irulan.page.locator(".standings tbody tr")).to_have_count(2)
