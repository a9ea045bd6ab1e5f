"""`scripts/conformance` on a small game written by hand: the Atreides take three strongholds on turn 1."""

import json
import lzma

import pytest

from kanly.domain.components.board import SPICE_CARDS
from kanly.domain.components.cards import treachery_deck
from kanly.domain.components.factions import FACTIONS, FIVE_LEADERS
from kanly.domain.components.skills import SKILLS
from scripts.lib.recorded.__main__ import main

SEATS = ["atreides", "emperor", "guild"]


def act(seat, do, **fields):
    return {"seat": seat, "do": do} | fields


def setup():
    deck, hands = treachery_deck(()), dict(zip(SEATS, ["shield", "karama", "baliset"], strict=True))
    for card in hands.values():
        deck.remove(card)
    leaders = [leader for faction in SEATS for leader in FIVE_LEADERS[faction]]
    dealt = {faction: leaders[4 * number :][:4] for number, faction in enumerate(SEATS)}
    spice_deck = ["red_chasm", *(card for card in SPICE_CARDS if card != "red_chasm"), *["shai_hulud"] * 6]
    sheets = {
        "atreides": {"spice": 10, "reserves": 10, "forces": {"arrakeen:10": 10}},
        "emperor": {"spice": 10, "reserves": 20},
        "guild": {"spice": 5, "reserves": 15, "forces": {"tueks_sietch:5": 5}},
    }
    return {
        "turn": 0,
        "phase": "setup",
        "actions": [act(faction, "keep_traitor", leader=cards[0]) for faction, cards in dealt.items()],
        "chance": [
            {"of": "spice_deck", "items": spice_deck},
            *({"of": "traitors", "to": faction, "items": cards} for faction, cards in dealt.items()),
        ],
        "after": {
            "storm_order": SEATS,
            "dialers": ["atreides", "guild"],
            "deck": deck,
            "spice_deck": spice_deck,
            "traitor_deck": leaders[12:] + [card for cards in dealt.values() for card in cards[1:]],
            "factions": {each: sheets[each] | {"hand": [hands[each]], "traitors": dealt[each][:1]} for each in SEATS},
        },
    }


@pytest.fixture
def game():
    start = setup()
    deck, spice_deck = start["after"]["deck"], start["after"]["spice_deck"]
    turn = {
        "storm": (
            [act("guild", "dial_storm"), act("atreides", "dial_storm", sectors=2)],
            {"storm": 3, "storm_order": ["emperor", "guild", "atreides"]},
        ),
        "spice_blow": (
            [],
            {
                "spice": {"red_chasm:7": 8},
                "spice_deck": spice_deck[1:],
                "spice_discards": {"a": ["red_chasm"]},
                "worm_targets": {"a": "red_chasm"},
            },
        ),
        "charity": ([], {}),
        "bidding": (
            [
                *(
                    act("emperor", "pass"),
                    act("guild", "bid", amount=2),
                    act("atreides", "pass"),
                    act("emperor", "pass"),
                ),
                *(act("guild", "pass"), act("atreides", "pass"), act("emperor", "pass")),
            ],
            {
                "deck": deck[1:],
                "factions": {"guild": {"spice": 3, "hand": ["baliset", deck[0]]}, "emperor": {"spice": 12}},
            },
        ),
        "revival": ([], {}),
        "shipment_movement": (
            [
                *(act(each, verb) for each in ("emperor", "guild") for verb in ("pass_shipment", "pass_move")),
                act("atreides", "ship", to="sietch_tabr:14", ordinary=2),
                act("emperor", "cancel", advantage="shipping_income", karama="karama"),
                act("atreides", "move", to="carthag:11") | {"from": {"arrakeen:10": {"ordinary": 3}}},
            ],
            {
                "discard": ["karama"],
                "factions": {
                    "emperor": {"hand": None},
                    "atreides": {
                        "spice": 8,
                        "reserves": 8,
                        "forces": {"arrakeen:10": 7, "carthag:11": 3, "sietch_tabr:14": 2},
                    },
                },
            },
        ),
        "battle": ([], {}),
        "collection": ([], {}),
        "mentat_pause": ([], {}),
    }
    phases = [{"turn": 1, "phase": name, "actions": actions, "after": after} for name, (actions, after) in turn.items()]
    return {
        "id": "short",
        "rules": {"level": "basic"},
        "seats": SEATS,
        "circles": [2, 8, 14],
        "phases": [start, *phases],
        "result": {"winners": ["atreides"], "by": "strongholds"},
    }


def phase(game, name):
    return next(each for each in game["phases"] if each["phase"] == name)


@pytest.fixture
def run(tmp_path, capsys, game):
    """Gives the exit status and the lines printed, for the game as it then is, in a folder."""

    def run(*options, path=tmp_path):
        (tmp_path / "games").mkdir(exist_ok=True)
        (tmp_path / "games/games.jsonl.xz").write_bytes(lzma.compress(json.dumps(game).encode() + b"\r\n\r\n"))
        status = main([str(path), *options])
        out, err = capsys.readouterr()
        return status, (out + err).splitlines()

    return run


@pytest.mark.parametrize("options", [(), ("--alone",), ("--id", "short")])
def test_a_game_that_agrees_passes_in_every_phase(run, options):
    assert run(*options) == (0, ["10 passed, 0 failed, 0 skipped"])


def test_a_difference_is_reported_once_by_game_turn_phase_and_field(run, game):
    phase(game, "bidding")["after"]["factions"]["guild"]["spice"] = 4
    assert run() == (1, ["FAILED short, turn 1, bidding: guild.spice is 3, not 4", "9 passed, 1 failed, 0 skipped"])


def test_the_order_of_the_deck_and_the_result_are_compared(run, game):
    phase(game, "bidding")["after"]["deck"].reverse()
    game["result"]["by"] = "prediction"
    _, (deck, result, _) = run()
    assert deck.startswith("FAILED short, turn 1, bidding: deck is in the order")
    assert result == "FAILED short, turn 1, mentat_pause: result.by is strongholds, not prediction"


def test_a_refused_action_is_reported_with_its_rule(run, game):
    phase(game, "bidding")["actions"][1]["amount"] = 6
    assert "action 1 (guild bid amount=6) was refused: BID-5" in run()[1][0]


def test_an_action_that_is_never_asked_for_is_a_difference(run, game):
    phase(game, "charity")["actions"] = [act("guild", "pay_extortion")]
    assert "charity: action 0 (guild pay_extortion) could not be played" in run()[1][0]


def test_a_bid_that_is_not_listed_is_not_made_up(run, game):
    del phase(game, "bidding")["actions"][-1]
    assert run()[1][0].endswith("bidding: the engine asks emperor bid, and nothing more is listed")


@pytest.mark.parametrize(("fields", "status"), [(["guild.spice"], 0), (["spice", "emperor.spice"], 1)])
def test_a_known_phase_may_differ_in_the_fields_that_it_names(run, game, fields, status):
    phase(game, "bidding")["after"]["factions"]["guild"]["spice"] = 4
    phase(game, "bidding")["known"] = {"rules": ["BID-6"], "fields": fields}
    assert run()[0] == status


@pytest.mark.parametrize(("stops_at", "status"), [(0, 0), (1, 0), (2, 1)])
def test_a_known_phase_must_be_accepted_up_to_where_it_stops(run, game, stops_at, status):
    phase(game, "bidding")["actions"][1]["amount"] = 6
    phase(game, "bidding")["known"] = {"rules": ["BID-5"], "stops_at": stops_at}
    assert run()[0] == status


def test_one_phase_can_be_traced_alone(run):
    status, lines = run("--turn", "1", "--phase", "shipment_movement", "--trace")
    assert (status, lines[-1]) == (0, "1 passed, 0 failed, 0 skipped")
    assert "  > emperor karama {'action': 'play', 'card': 'karama'}" in lines
    assert any("KAR-10 advantage_cancelled" in line for line in lines)


def with_worlds(game):
    def worlds(atreides):
        natives = {"caladan": ("atreides", atreides), "kaitain": ("emperor", 20), "junction": ("guild", 15)}
        return {world: {"side": "high", "forces": {f: {"ordinary": n}}} for world, (f, n) in natives.items()}

    game["rules"]["modules"] = ["homeworlds", "nexus_cards"]
    phase(game, "setup")["after"] |= {"homeworlds": worlds(10), "nexus_deck": sorted(FACTIONS, reverse=True)}
    phase(game, "shipment_movement")["after"]["homeworlds"] = worlds(8)
    return phase(game, "shipment_movement")["after"]["homeworlds"]


@pytest.mark.parametrize("options", [(), ("--alone",)])
def test_the_fields_of_modules_are_set_up_and_compared(run, game, options):
    worlds = with_worlds(game)
    assert run(*options) == (0, ["10 passed, 0 failed, 0 skipped"])
    worlds["caladan"]["side"] = "low"
    assert run(*options)[1][0].endswith("shipment_movement: homeworlds.caladan.side is high, not low")


def test_a_difference_is_skipped_only_where_a_named_ruling_arises(run, game):
    with_worlds(game)["caladan"]["occupier"] = "guild"
    status, lines = run()
    assert (status, lines[-1]) == (0, "6 passed, 0 failed, 4 skipped")
    assert lines[0].startswith("SKIPPED short, turn 1, shipment_movement: it contradicts HW-13, HW-15")
    phase(game, "shipment_movement")["after"]["factions"]["atreides"]["spice"] = 9
    assert run()[1][0].startswith("FAILED short, turn 1, shipment_movement: atreides.spice is 8, not 9")


@pytest.mark.parametrize("options", [(), ("--alone",)])
def test_skills_are_dealt_as_recorded(run, game, options):
    game["rules"]["modules"] = ["leader_skills"]
    start, skills = phase(game, "setup"), {}
    for faction, dealt in zip(
        SEATS, (["mentat", "diplomat"], ["warmaster", "smuggler"], ["suk_graduate", "bureaucrat"]), strict=True
    ):
        start["chance"].insert(0, {"of": "skills", "to": faction, "items": dealt})
        start["actions"].append(act(faction, "choose_skill", skill=dealt[0], leader=FIVE_LEADERS[faction][0]))
        skills[FIVE_LEADERS[faction][0]] = dealt[0]
    start["after"] |= {"skills": skills, "skill_deck": [each for each in SKILLS if each not in skills.values()]}
    assert run(*options) == (0, ["10 passed, 0 failed, 0 skipped"])


def test_a_game_with_an_unknown_module_is_left_out_of_a_folder_and_skipped_by_name(run, game, tmp_path):
    game["rules"]["modules"] = ["heighliner_races"]
    assert run() == (1, ["0 passed, 0 failed, 0 skipped"])
    assert run(path=tmp_path / "games/games.jsonl.xz")[1][-1] == "0 passed, 0 failed, 10 skipped"


@pytest.mark.parametrize(("name", "content"), [("a.jsonl", b"{"), ("a.jsonl", b"[]"), ("a.jsonl.xz", b"plain")])
def test_a_file_that_cannot_be_read_is_named(run, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    status, lines = run()
    assert status == 2 and name in lines[0]
