"""What is sent is what was shown, in the cases that cost players their spice and forces."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from kanly.domain.components.forces import Forces
from kanly.domain.position import Rules
from tests.kit import Table, position
from tests.web.site import DESKTOP, PHONE
from tests.web.situations import fresh


def bidding():
    return position("guild", "emperor", storm=3).spice("emperor", 14).spice("guild", 9).at("bidding").game()


def battle(**rules):
    staged = position("emperor", "guild", storm=3, **rules).spice("emperor", 9).hand("emperor", "crysknife")
    return staged.forces("emperor", "carthag:11", 7).forces("guild", "carthag:11", 2).at("battle").game()


def market():
    return position("emperor", "guild", "atreides").spice("emperor", 2).spice("guild", 9).turn_of("atreides").play()


def type_into(player, label, keys):
    player.page.get_by_role("spinbutton", name=label).click()
    player.page.keyboard.type(keys)


def is_uncovered(control):
    return control.evaluate(
        """(node) => {
            const { x, y, width, height } = node.getBoundingClientRect();
            return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


def test_typing_replaces_a_bid_and_the_price_follows_each_key(site):
    game = bidding()
    emperor = site.sit(game, "emperor")
    bid = emperor.asked("bid")
    type_into(emperor, "Your bid", "1")
    emperor.page.keyboard.type("2")
    expect(bid.locator(".price")).to_contain_text("Price 12 spice")
    emperor.page.keyboard.type("3")
    expect(bid).to_contain_text("123 is too many. The most is 14.")
    emperor.page.keyboard.press("Enter")
    type_into(emperor, "Your bid", "5")
    emperor.page.keyboard.press("Enter")
    expect(emperor.page.locator(".high-bid")).to_contain_text("5 spice")
    assert site.position(game).lot.high.amount == 5


def test_a_click_that_outruns_the_server_sends_nothing_unseen(site):
    """The spice behind a dial follows from the dial, so it has not been shown when the click comes."""
    emperor = site.sit(battle(advanced=True), "emperor")
    plan = emperor.asked("battle_plan")
    plan.locator("[data-option=bashar]").click()
    type_into(emperor, "Dial", "1")
    expect(plan.locator(".consequence")).to_contain_text("this dial costs 2 forces")
    held, commands = [], []
    emperor.page.on("request", lambda sent: sent.url.endswith("/commands") and commands.append(sent))
    emperor.page.route("**/options", lambda route: held.append(route))
    type_into(emperor, "Dial", "6")
    expect(plan.locator(".price")).to_have_text("Price …")
    plan.locator("[data-send]").click()
    emperor.page.route("**/options", lambda route: route.continue_())
    held.pop().continue_()
    expect(plan.locator(".price")).to_contain_text("Price 5 spice")
    assert (emperor.asked("battle_plan").count(), commands) == (1, [])


def test_a_plan_shows_its_total_and_which_forces_its_dial_costs(site):
    game = battle(advanced=True)
    emperor = site.sit(game, "emperor")
    plan = emperor.asked("battle_plan")
    expect(emperor.page.locator(".side", has_text="Guild")).to_contain_text("2 here")
    plan.locator("[data-option=hasimir_fenring]").click()
    plan.locator("[data-option=crysknife]").click()
    expect(plan.locator("[data-send]")).to_be_disabled()
    type_into(emperor, "Dial", "4.5")
    expect(plan.locator(".total")).to_have_text("10½")
    expect(plan.locator(".consequence")).to_have_text("If you win, this dial costs 7 forces. With 4 spice: 5 forces.")
    plan.locator("[data-option=bashar]").click()
    expect(plan.locator("[data-send]")).to_have_text("Seal my planBashar · Crysknife · Dial 4½ · 2 spice")


def test_changing_the_fedaykin_keeps_the_forces_placed(site):
    game = fresh(Random(1), ["fremen", "guild"], Rules(advanced=True))
    table = Table(game).until("fremen", "place_fremen")
    fremen = site.sit(table.game, "fremen")
    setup = fremen.asked("place_fremen")
    fremen.add_forces("sietch_tabr:14", clicks=6)
    fremen.add_forces("false_wall_south:4", clicks=4)
    type_into(fremen, "Fedaykin among", "3")
    expect(setup).to_contain_text("10 of 7 chosen")
    for _ in range(3):
        setup.get_by_label("Fewer: False Wall South (sector 4)", exact=True).click()
    fremen.add_forces("sietch_tabr:14", "elite", 3)
    expect(setup.locator("[data-send]")).to_contain_text("10 forces (7 + 3 Fedaykin)")
    fremen.send()
    assert site.position(game).factions["fremen"].forces["sietch_tabr"] == {"sietch_tabr:14": Forces(6, 3)}


def test_a_click_on_spice_on_the_way_keeps_the_strongholds_destination(site):
    staged = position("ixians", "guild", storm=3).forces("ixians", "hidden_mobile_stronghold", 2)
    ixians = site.sit(staged.spice("hagga_basin:13", 6).at("storm").game(), "ixians")
    form = ixians.asked("move_stronghold")
    ixians.click_map("plastic_basin:13")
    form.locator("[data-field=via_1] [data-option=none]").click()
    ixians.click_map("hagga_basin:13")
    expect(form.locator("[data-send]")).to_contain_text("Plastic Basin (sector 13) · Hagga Basin (sector 13)")


def test_a_phone_shows_the_count_once_a_place_is_tapped_and_each_next_field(site):
    staged = position("emperor", "atreides", "guild", storm=3, advanced=True).hand("emperor", "truthtrance")
    staged.forces("emperor", "imperial_basin:9", 4, 1).forces("emperor", "imperial_basin:10", 3)
    emperor = site.sit(staged.turn_of("emperor", moving=True).game(), "emperor", PHONE)
    move = emperor.asked("move")
    emperor.click_map("carthag:11")
    expect(move.locator("[data-send]")).to_contain_text("8 forces (7 + 1 Sardaukar) · Carthag")
    assert [is_uncovered(count) for count in emperor.asked("move").locator("output").all()] == [True] * 3
    emperor.button("Play now").click()
    question = emperor.asked("truthtrance")
    question.locator("[data-option=atreides]").click()
    question.locator("[data-option=holds_card]").click()
    question.locator(".field.next select").wait_for()
    assert is_uncovered(emperor.asked("truthtrance").locator(".field.next select"))


def test_a_phone_keeps_the_dial_in_sight_when_its_price_appears(site):
    emperor = site.sit(battle(advanced=True), "emperor", PHONE)
    emperor.asked("battle_plan").locator("[data-option=bashar]").click()
    emperor.button("More: Dial").click()
    expect(emperor.page.locator(".consequence")).to_be_visible()
    assert is_uncovered(emperor.asked("battle_plan").get_by_role("spinbutton", name="Dial"))


def test_a_whisper_stays_a_whisper_and_no_words_are_lost(site):
    emperor = site.sit(market().game, "emperor")
    page, box = emperor.page, emperor.page.get_by_label("Message")
    page.locator("[data-tab=Talk]").click()
    page.get_by_label("To whom").select_option("guild")
    box.fill("Strike at\tdawn")
    page.reload()
    page.locator("[data-tab=Talk]").click()
    expect(page.get_by_label("To whom")).to_have_value("guild")
    held = []
    page.route("**/talk", lambda route: held.append(route), times=1)
    box.press("Enter")
    page.get_by_label("To whom").select_option("")
    box.fill("Peace to all")
    held.pop().fulfill(status=409, json={"code": "paused", "detail": "The judge has paused the game."})
    expect(page.get_by_text("Not sent to Spacing Guild")).to_be_visible()
    emperor.button("Try again").click()
    expect(page.locator(".said li")).to_have_text(re.compile("to Spacing Guild aloneStrike at dawn"))
    expect(box).to_have_value("Peace to all")


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_accept_is_offered_only_on_a_deal_that_can_be_paid(site, viewport):
    table = market().do("guild", "propose_deal", to="emperor", terms="Much", spice=3)
    game = table.do("guild", "propose_deal", to="emperor", terms="Little", spice=2).game
    emperor = site.sit(game, "emperor", viewport)
    emperor.page.locator("[data-tab=Deals]").click()
    dear, cheap = (emperor.page.locator(f".deal[data-deal=deal_{n}]") for n in (1, 2))
    expect(dear).to_contain_text("It asks 3 spice, and you have 2 to spend.")
    expect(dear.get_by_role("button")).to_have_text(["Refuse"])
    cheap.get_by_role("button", name="Accept and pay 2 spice").click()
    expect(emperor.page.locator(".purse")).to_have_text("0 spice")
    expect(dear).to_contain_text("you have 0 to spend")
    dear.get_by_role("button", name="Refuse").click()
    expect(dear).to_have_count(0)


def test_a_refused_answer_is_explained_in_a_players_words(site):
    emperor = site.sit(bidding(), "emperor")
    emperor.asked("bid")

    def too_high(route):
        route.continue_(post_data=route.request.post_data.replace('"amount":1', '"amount":99'))

    emperor.page.route("**/commands", too_high)
    emperor.page.locator("[data-send]").click()
    expect(emperor.page.locator(".notice")).to_contain_text("That is no longer possible")


def test_a_black_market_lot_shows_its_seller_and_claim(site):
    table = (
        position("richese", "guild", advanced=True).hand("richese", "baliset").spice("guild", 3).at("bidding").play()
    )
    table.do("richese", "black_market", "use", style="once_around", direction="clockwise", claim="A Lasgun, truly")
    lot = site.sit(table.game, "guild").page.locator(".contest")
    expect(lot).to_contain_text("Richese sell")
    expect(lot.locator("blockquote")).to_have_text("A Lasgun, truly")
