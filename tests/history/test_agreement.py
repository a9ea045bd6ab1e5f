"""The stored tables against games replayed step by step. KANLY_AGREEMENT_GAMES sets how many."""

import os
from collections import Counter, defaultdict
from copy import deepcopy
from functools import cache

from kanly.domain.components.forces import Forces, together
from kanly.domain.components.homeworlds import WORLDS
from kanly.domain.engine.events import Fact
from kanly.domain.game import Game
from kanly.domain.modules.discoveries.tokens import Discoveries
from kanly.domain.modules.homeworlds.worlds import Homeworlds, population
from kanly.domain.modules.leader_skills.skills import LeaderSkills
from kanly.domain.modules.nexus_cards.deck import NexusCards
from kanly.domain.modules.stronghold_cards import StrongholdCards
from kanly.domain.rules.phases.auction import card_on_sale
from kanly.domain.rules.phases.mentat_pause import control
from kanly.projections.history.tables import TABLES
from tests.history.kit import ask, has, kanly, save, simulated

GAMES = int(os.environ.get("KANLY_AGREEMENT_GAMES", "12"))
# Of the two large tables, only what is compared.
SELECTS = {
    name: f"SELECT * FROM {name} WHERE {{}} ORDER BY {', '.join(table.key)}" for name, table in TABLES.items()
} | {
    "commands": "SELECT game_id, count(*) AS n, max(step) AS last FROM commands WHERE {} GROUP BY game_id",
    "events": "SELECT game_id, type, count(*) AS n FROM events WHERE {} GROUP BY game_id, type",
    "battle_dead": "SELECT game_id, payload FROM events"
    " WHERE {} AND type = 'forces_killed' AND trail || '/' LIKE '%/battle/%'",
}


@cache
def truth(number):
    """The game's facts by type, and what the position held after each step."""
    steps, facts, spice, lots = simulated(number).pending_steps, defaultdict(list), [], {}
    game = Game.blank(steps[0].originator_id)
    ends = {}

    def observe(events):
        for event in events:
            if event.type_name() in ("turn_began", "game_finished") or getattr(event, "phase", "storm") != "storm":
                ends[game.position.turn, game.position.phase] = deepcopy(game.position)
            yield event

    for step in steps:
        if game.position.lot:
            lots[step.body.number] = card_on_sale(game.position)
        game.fold(step, observe)
        spice.append({faction: state.spice for faction, state in game.position.factions.items()})
        for event in step.body.events:
            if isinstance(event, Fact):
                facts[event.type_name()].append(event)
    return game, facts, spice, lots, ends


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def fields(events, *names):
    return [tuple(getattr(event, name) for name in names) for event in events]


def check_outline(rows, game, facts):
    p = game.position
    assert columns(rows["games"], "steps", "turns", "victory", "winners", "advanced", "seeded", "humans") == [
        (game.version, p.turn, p.victory.by, ",".join(p.victory.winners), p.rules.advanced, 1, 0)
    ]
    assert columns(rows["seats"], "faction", "won", "final_spice", "ally") == [
        (faction, faction in p.victory.winners, state.spice, state.ally)
        for faction, state in sorted(p.factions.items())
    ]
    assert columns(rows["commands"], "n", "last") == [(game.version, game.version)]
    assert dict(columns(rows["events"], "type", "n")) == {kind: len(all) for kind, all in facts.items() if all}
    last = [row for row in rows["stronghold_control"] if row["turn"] == p.turn]
    assert dict(columns(last, "stronghold", "faction")) == control(p)
    assert len(rows["stronghold_control"]) == sum(len(event.control) for event in facts["control_counted"])


def check_spice(rows, spice):
    by_step, running = defaultdict(list), Counter()
    for row in rows["spice_ledger"]:
        by_step[row["step"]].append(row)
    for step, held in enumerate(spice, 1):
        for row in by_step[step]:
            running[row["faction"]] += row["amount"]
            assert running[row["faction"]] == row["balance"]
        assert running == Counter(held)


def check_battles(rows, facts):
    assert columns(rows["battles"], "territory", "aggressor", "defender", "winner", "decided_by") == fields(
        facts["battle_decided"], "territory", "aggressor", "defender", "winner", "by"
    )
    assert Counter(columns(rows["battle_sides"], "faction", "dial", "leader", "weapon")) == Counter(
        (event.faction, event.plan.dial, event.plan.leader, event.plan.weapon) for event in facts["plan_revealed"]
    )
    killed = sum(sum(forces.values()) for row in rows["battle_dead"] for forces in row["payload"]["taken"].values())
    assert sum(row["forces_killed"] for row in rows["battles"]) == killed
    assert sum(row["leader_killed"] for row in rows["battle_sides"]) == sum(
        event.cause == "battle" and event.leader != "kwisatz_haderach" for event in facts["leader_killed"]
    )
    assert sum(row["face_dancer"] for row in rows["battles"]) == sum(
        event.use == "face_dancer" for event in facts["traitor_revealed"]
    )


def check_auctions(rows, facts, lots):
    assert [(row["buyer"], row["price"] or 0, row["by_karama"]) for row in rows["auctions"]] == fields(
        facts["lot_closed"], "buyer", "price", "by_karama"
    )
    first_of_step = {row["step"]: row["card"] for row in reversed(rows["auctions"]) if row["step"] in lots}
    assert first_of_step.items() <= lots.items()
    silent = sum(amount > 0 for event in facts["bids_opened"] for amount in event.bids.values())
    assert sum(row["bids"] for row in rows["auctions"]) == len(facts["bid_placed"]) + silent


def check_powers(rows, facts):
    ambassadors, terror = rows["ambassador_uses"], rows["terror_uses"]
    assert columns(rows["arrivals"], "entrant", "location", "source", "forces", "advisors") == fields(
        facts["arrival_recorded"], "entrant", "to", "source", "forces", "advisors"
    )
    same = ("token", "territory", "entrant")
    assert columns(ambassadors, *same, "beneficiary") == fields(facts["ambassador_triggered"], *same, "beneficiary")
    assert Counter(columns(ambassadors, "effect")) == Counter(fields(facts["ambassador_finished"], "effect"))
    assert sum(row["spice"] for row in ambassadors if row["spice"] > 0) == sum(
        event.amount for event in facts["spice_paid"] if (event.payer, event.reason) == ("bank", "ambassador")
    )
    moved = facts["forces_shipped"] + facts["forces_moved"] + facts["forces_revived"]
    assert sum(row["forces"] for row in ambassadors) == sum(
        together(event.taken).total for event in moved if event.cause.endswith("_ambassador")
    )
    assert columns(terror, *same, "advisors") == fields(facts["terror_revealed"], *same, "advisors")
    assert sum(row["spice"] for row in terror) == sum(
        event.amount for event in facts["spice_paid"] if event.rule.startswith("TERROR") and event.payee == "moritani"
    )
    assert Counter(columns(terror, "token")) <= Counter(columns(rows["arrivals"], "terror_met"))
    assert Counter(columns(ambassadors, "token")) <= Counter(columns(rows["arrivals"], "ambassador_met"))
    uses = rows["advantage_uses"]
    assert columns(uses, "advantage", "faction") == fields(facts["advantage_declared"], "advantage", "faction")
    assert Counter(columns([row for row in uses if row["cancelled_by"]], "advantage", "cancelled_by")) == Counter(
        fields(facts["advantage_cancelled"], "advantage", "by")
    )


def check_phases(rows, ends):
    assert columns(rows["phases"], "turn", "phase", "storm") == [(*at, p.storm) for at, p in ends.items()]
    at = ("turn", "phase")
    assert set(columns(rows["phase_spice"], *at, "location", "spice")) == {
        (*when, *heap) for when, p in ends.items() for heap in p.spice.items()
    }
    stacks, on_board = defaultdict(dict), Counter()
    for row in rows["phase_forces"]:
        heap = Forces(row["forces"] - row["elites"], row["elites"], row["no_field"] is not None)
        stacks[row["seq"], row["faction"]].setdefault(row["territory"], {})[row["location"]] = heap
        on_board[row["seq"], row["faction"]] += row["forces"] * (row["territory"] not in WORLDS)
    assert len(rows["phase_factions"]) == sum(len(p.factions) for p in ends.values())
    for row in rows["phase_factions"]:
        p, faction = ends[row["turn"], row["phase"]], row["faction"]
        state = p.factions[faction]
        assert stacks[row["seq"], faction] == state.forces
        has(row, spice=state.spice, ally=state.ally, hand=",".join(state.hand), on_board=on_board[row["seq"], faction])
        has(row, reserves=state.reserves.total, tanks=state.tanks.total)
        living = [id for id, disc in p.leaders.items() if not disc.dead and (disc.captor or disc.keeper) == faction]
        assert row["leaders"] == ",".join(sorted(living))


def check_cards(rows, facts):
    lives = rows["card_lives"]
    for row in rows["phase_factions"]:
        held = (life for life in lives if life["faction"] == row["faction"])
        hand = sorted(life["card"] for life in held if life["seq"] < row["seq"] <= (life["left_seq"] or row["seq"]))
        assert ",".join(hand) == row["hand"]
    sold = [(row["buyer"], row["card"], row["price"] or 0) for row in rows["auctions"] if row["buyer"]]
    bought = [life for life in lives if life["got_by"] in ("auction", "karama")]
    assert columns(bought, "faction", "card", "price") == sold
    assert Counter(columns([life for life in lives if life["fate"] == "battle"], "faction", "card")) == Counter(
        (event.faction, card) for event in facts["played_cards_settled"] for card in event.discarded
    )
    cancelled = sum(life["karama_use"] == "cancel" for life in lives)
    assert len(facts["advantage_cancelled"]) <= cancelled <= len(facts["karama_tried"])


def check_modules(rows, facts, ends):
    for end in rows["phases"]:
        p, seq = ends[end["turn"], end["phase"]], end["seq"]

        def held(table, left, *names, seq=seq):
            return dict(columns([row for row in rows[table] if row["seq"] < seq <= (row[left] or seq)], *names))

        assert held("leader_skills", "lost_seq", "leader", "skill") == LeaderSkills.of(p).skills
        assert held("nexus_cards", "left_seq", "faction", "card") == NexusCards.of(p).held
        worlds = Homeworlds.of(p)
        here = [row for row in rows["phase_worlds"] if row["seq"] == seq]
        assert columns(here, "world", "high", "population", "occupier") == [
            (id, side == "high", population(p, id), worlds.occupiers.get(id))
            for id, side in sorted(worlds.sides.items())
        ]
    kept = [row for row in rows["stronghold_cards"] if row["left_turn"] is None]
    assert dict(columns(kept, "stronghold", "faction")) == StrongholdCards.of(p).holders
    face_down = [row for row in rows["discoveries"] if row["revealed_by"] is None]
    assert dict(columns(face_down, "territory", "token")) == Discoveries.of(p).hiereg | Discoveries.of(p).smuggler
    played = [row for row in rows["nexus_cards"] if row["fate"] == "played"]
    assert Counter(columns(played, "faction", "played_for", "mode")) == Counter(
        fields(facts["nexus_card_played"], "faction", "use", "mode")
    )
    assert sum(row["hidden"] + row["shown"] for row in rows["leader_skills"]) == len(facts["stance_taken"])
    assert sum(row["amount"] for row in rows["battle_bonuses"]) == sum(
        bonus.amount for event in facts["battle_decided"] for side in event.bonuses.values() for bonus in side
    )


def check(db):
    filled = set()
    for first in range(0, GAMES, 100):
        numbers = {str(simulated(number).id): number for number in range(first, min(first + 100, GAMES))}
        stored = {game: defaultdict(list) for game in numbers}
        for name, sql in SELECTS.items():
            ids = ", ".join(f"'{game}'" for game in numbers)
            for row in ask(db, sql.format(f"game_id IN ({ids})")):
                stored[row["game_id"]][name].append(row)
                filled.add(name)
        for game_id, number in numbers.items():
            rows, (game, facts, spice, lots, ends) = stored[game_id], truth(number)
            check_outline(rows, game, facts)
            check_spice(rows, spice)
            check_battles(rows, facts)
            check_auctions(rows, facts, lots)
            check_powers(rows, facts)
            check_phases(rows, ends)
            check_cards(rows, facts)
            check_modules(rows, facts, ends)
    assert filled == set(SELECTS)


def test_the_tables_agree_with_the_games_and_with_a_rebuild(db):
    games = [simulated(number) for number in range(GAMES)]
    save(db, games[0])
    assert ask(db, "SELECT count(*) AS games FROM games") == [{"games": 1}]
    save(db, *games[1:])
    kanly(db, "rebuild", "--check")
    kanly(db, "rebuild")
    check(db)
