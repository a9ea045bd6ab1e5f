"""Response windows and standing orders, for a player who has changed no setting."""

import pytest
from playwright.sync_api import expect

from kanly.domain.components.cards import EXTRA_DECKS
from tests import kit

# The page's pace is a draw. These players are known to take a tenth of a second, and the draw picks their own times.
QUICK = """
    localStorage["kanly.pace"] = JSON.stringify({ window: [100], bid: [100] });
    Math.random = () => 0.1;
"""
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def position(*factions, **how):
    return kit.position(*factions, **how).with_company()


def sit(site, game, faction):
    player = site.visitor()
    player.page.add_init_script(QUICK)
    player.page.goto(site.seat_link(game, faction))
    expect(player.page.locator(".shield")).to_be_visible()
    return player


def shipping(*guilds_cards):
    """The Emperor's shipment will concern the Guild, which may stop it with a Karama."""
    staged = position("guild", "emperor", "fremen", storm=3, advanced=True).spice("emperor", 9)
    return staged.hand("guild", *guilds_cards).turn_of("emperor").game()


def test_the_page_answers_an_empty_question_and_leaves_a_deal_being_written(site):
    game = shipping()
    guild, emperor = sit(site, game, "guild"), site.sit(game, "emperor")
    guild.page.locator("[data-tab=Deals]").click()
    guild.button("Propose a deal").click()
    guild.asked("propose_deal").locator("[data-option=fremen]").click()
    guild.page.get_by_role("textbox", name="The terms").fill("Stay out of")
    emperor.ship("carthag:11")
    emperor.asked("move")
    guild.page.keyboard.type(" Carthag")
    expect(guild.page.get_by_role("textbox", name="The terms")).to_have_value("Stay out of Carthag")


def test_the_page_can_be_told_not_to_answer(site):
    game = shipping()
    guild, emperor = sit(site, game, "guild"), site.sit(game, "emperor")
    guild.page.locator("[data-tab=Orders]").click()
    guild.page.get_by_label("Answer for me").uncheck()
    guild.page.reload()
    emperor.ship("carthag:11")
    guild.asked("stop_shipment").get_by_role("button", name="Answer for me").click()
    emperor.asked("move")


def test_an_empty_question_waits_for_a_player_who_is_away_as_a_real_one_would(site):
    game = shipping()
    guild, emperor = sit(site, game, "guild"), site.sit(game, "emperor")
    guild.page.evaluate(HIDE, True)
    emperor.ship("carthag:11")
    guild.asked("stop_shipment")
    assert guild.page.title().startswith("● Your move")
    guild.page.evaluate(HIDE, False)
    emperor.asked("move")


def test_the_pace_of_empty_answers_is_that_of_the_players_real_ones(site):
    game = shipping("karama")
    guild, emperor = site.sit(game, "guild"), site.sit(game, "emperor")
    emperor.ship("carthag:11")
    guild.asked("stop_shipment")
    guild.send("pass")
    assert guild.page.evaluate("JSON.parse(localStorage['kanly.pace']).window.length") == 1
    quartiles = """async (own) => {
        const { hesitation, learn } = await import("/static/js/editor/pace.js");
        localStorage.removeItem("kanly.pace");
        for (const ms of own) learn({ window: true }, ms);
        const draws = Array.from({ length: 2000 }, () => hesitation({ window: true })).sort((a, b) => a - b);
        return [500, 1500, 1980].map((n) => draws[n] / 1000);
    }"""
    low, high, longest = guild.page.evaluate(quartiles, [])
    assert 1.5 < low < high < 6 and longest > 8, "no pause is too long for an empty hand"
    low, high, _ = guild.page.evaluate(quartiles, [10_000, 30_000] * 10)
    assert low == pytest.approx(9, rel=0.25) and high == pytest.approx(30, rel=0.25)


def test_a_bystander_is_told_of_a_missed_chance_and_asked_next_time(site):
    staged = position("guild", "harkonnen", storm=3).spice("guild", 9).hand("harkonnen", "karama")
    game = staged.turn_of("guild").game()
    guild, harkonnen = site.sit(game, "guild"), site.sit(game, "harkonnen")
    expect(harkonnen.page.locator(".card-orders")).to_contain_text("You will be asked when a chance concerns you.")
    guild.ship("carthag:11", 4)
    missed = harkonnen.page.locator(".missed")
    expect(missed).to_contain_text("Karama: ")
    expect(guild.page.locator(".missed")).to_have_count(0)
    harkonnen.button("Ask me next time").click()
    expect(missed).to_have_count(0)
    assert [order.choice for order in site.position(game).factions["harkonnen"].orders.values()] == ["ask"]


def test_one_switch_on_a_karama_gets_its_holder_asked_at_every_chance(site):
    staged = position("guild", "harkonnen", storm=3).spice("guild", 9).hand("harkonnen", "karama")
    game = staged.turn_of("guild").game()
    guild, harkonnen = site.sit(game, "guild"), site.sit(game, "harkonnen")
    harkonnen.page.get_by_role("switch").click()
    expect(harkonnen.page.get_by_role("switch")).to_be_checked()
    guild.ship("carthag:11", 4)
    harkonnen.asked("karama")
    expect(guild.page.locator(".decision")).to_contain_text("A response window is open")
    harkonnen.send("play")
    expect(harkonnen.page.locator(".shield .card")).to_have_count(0)


def test_an_order_that_can_be_a_tell_says_so_and_can_go_back_to_the_default(site):
    game = shipping()
    fremen = site.sit(game, "fremen")
    fremen.page.locator("[data-tab=Orders]").click()
    karama = fremen.page.get_by_label("Karama, against any rival's power")
    karama.select_option("ask_if_able")
    expect(fremen.page.locator(".order .warning")).to_contain_text("Can be a tell")
    karama.select_option(label="Default: when it concerns me")
    expect(fremen.page.locator(".order .warning")).to_have_count(0)
    assert site.position(game).factions["fremen"].orders == {}


def test_a_karama_against_the_voice_is_part_of_the_plan(site):
    staged = position("emperor", "bene_gesserit", storm=3).hand("emperor", "karama", "crysknife")
    table = staged.forces("emperor", "carthag:11", 3).forces("bene_gesserit", "carthag:11", 3).at("battle").play()
    table.do("bene_gesserit", "voice", "use", command="not_play", card="projectile_weapon")
    emperor = site.sit(table.game, "emperor")
    emperor.asked("battle_plan").locator("[data-option=voice]").click()
    expect(emperor.page.locator("[data-send]")).to_have_text("Cancel itThe Voice · Karama")
    emperor.send()
    emperor.asked("battle_plan").locator("[data-option=bashar]").click()
    expect(emperor.page.locator("[data-option=crysknife]")).to_be_visible()


def test_a_card_for_any_phase_is_given_its_moment(site):
    staged = position("guild", "emperor", decks=EXTRA_DECKS).spice("guild", 9).hand("emperor", "amal")
    emperor = site.sit(staged.turn_of("guild").game(), "emperor")
    emperor.button("Choose its moment").click()
    form = emperor.asked("book_window")
    form.locator("[data-option=bidding]").click()
    form.locator("[data-option=play]").click()
    emperor.send()
    expect(emperor.page.locator(".card-orders")).to_contain_text("Its moment is set for: Bidding.")


def test_a_bidder_without_spice_is_passed_for_and_one_with_spice_is_asked(site):
    game = position("guild", "emperor", storm=3).spice("guild", 2).spice("emperor", 9).at("bidding").game()
    guild, emperor = sit(site, game, "guild"), site.sit(game, "emperor")
    emperor.asked("bid").get_by_role("button", name="More: Your bid").click()
    expect(emperor.page.locator(".price")).to_contain_text("Price 2 spice")
    emperor.send()
    expect(guild.asked("bid")).to_contain_text("Bid 1 or more")
    expect(guild.page.locator(".answered-alone")).to_contain_text("Earlier: “Bid 3 or more")
    expect(guild.page.locator(".answered-alone")).to_contain_text("answered for you: Pass")


def test_a_seat_that_could_first_play_a_card_keeps_its_question(site):
    staged = position("emperor", "guild").tanks("emperor", 6).hand("emperor", "tleilaxu_ghola")
    emperor = sit(site, staged.turn_of("emperor").game(), "emperor")
    expect(emperor.asked("shipment")).to_contain_text("You have no other choice")
    emperor.button("Play now").click()
    expect(emperor.asked("tleilaxu_ghola").locator("[data-send]")).to_contain_text("5 forces")
    emperor.send()
    expect(emperor.page.locator(".answered-alone")).to_contain_text("answered for you: Don't ship")


def test_a_bidder_sits_out_with_one_click_and_can_come_back(site):
    staged = position("guild", "emperor", storm=3).spice("emperor", 9).spice("guild", 9)
    game = staged.at("bidding").game()
    emperor, guild = site.sit(game, "emperor"), site.sit(game, "guild")
    emperor.asked("bid").get_by_role("button", name="Sit out").click()
    expect(emperor.page.locator(".bidding-order")).to_contain_text("You pass on all cards this turn.")
    guild.asked("bid")
    guild.send()
    emperor.button("Ask me again").click()
    expect(emperor.page.locator(".bidding-order")).to_have_count(0)
    guild.asked("bid")
    guild.send("pass")
    emperor.asked("bid")
