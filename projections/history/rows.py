"""The base game's analyst tables, but for those that are declared beside their tally."""

from typing import Annotated as Col

from kanly.projections.history.schema import NO, Flag, GameId, Happening, Json, Phase, Row, Time, TurnNumber

Rewound = Col[Flag, "A judge's rewind undid this step."]


class GameRow(Row):
    """One row for each game. Until a game is finished this is its only row, and the columns about its end are null."""

    table, key = "games", ("game_id",)
    game_id: Col[str, "The game's id."]
    status: Col[str, "`lobby`, `running`, `paused`, `finished`, or `closed` before it began."]
    created_at: Col[Time, "When the table was opened."]
    started_at: Col[Time | None, "When play began."]
    advanced: Col[Flag, "Advanced rules, not Basic."]
    tech_tokens: Col[Flag, "Played with tech tokens."]
    decks: Col[str, "The boxes whose treachery cards were added, sorted, with commas between."]
    turn_limit: Col[int, "The last turn."]
    strict_windows: Col[Flag, "Every seat was asked in every response window."]
    decision_seconds: Col[int | None, "The time allowed for a decision; null with no clock."]
    window_seconds: Col[int | None, "The time allowed in a response window; null with no clock."]
    players: Col[int, "How many seats."]
    humans: Col[int, "How many of them no bot ever held."]
    factions: Col[str, "The factions, sorted, with commas between."]
    commitment: Col[str, "The SHA-256 of its secret. Games simulated from one seed share it."]
    seeded: Col[Flag, "Its chance came from a chosen seed, as in `kanly simulate`."]
    staged: Col[Flag, "It began from a made-up position."]
    fork: Col[Flag, "It began from a position of another game."]
    forked_from: Col[str | None, "That game."]
    forked_at_step: Col[int | None, "The step of that game."]
    rewinds: Col[int, "How often a judge rewound it."]
    standard: Col[Flag, "Played from setup to a victory by the rules: not seeded, staged, forked or ended by a judge."]
    finished_at: Col[Time | None, "When it ended."] = None
    steps: Col[int | None, "How many steps it has, rewound ones included."] = None
    turns: Col[int | None, "The turn in which it ended."] = None
    winners: Col[str | None, "The winners, sorted, with commas between; empty if a judge named none."] = None
    victory: Col[
        str | None,
        "`strongholds`, `most_strongholds`, `prediction`, `guild_special`, `fremen_special`, `fremen_default` or "
        "`judge`.",
    ] = None
    rules_digests: Col[str | None, "The digests of the rules' code that decided it, in order of first use."] = None
    modules: Col[str, "The optional modules, sorted, with commas between."] = ""
    house_rules: Col[str, "The house rules, sorted, with commas between."] = ""


class SeatRow(Row):
    """One row for each faction in a game, with how it stood at the end."""

    table, key = "seats", ("game_id", "faction")
    game_id: GameId
    faction: Col[str, "The faction."]
    chair: Col[int, "Its chair's number in the lobby."]
    circle: Col[int, "The sector of its player circle."]
    human: Col[Flag, "No bot ever held this seat."]
    bot: Col[str | None, "The level of the last bot that held it."]
    handed_to_bot: Col[Flag, "A person began the game in this seat, and a bot took over, if only for a while."]
    won: Col[Flag, "It is among the winners."]
    ally: Col[str | None, "Its ally."]
    final_spice: Col[int, "The spice behind its shield."]
    final_forces: Col[int, "Its forces on the board."]
    final_tech_tokens: Col[int, "Its tech tokens."]
    substituted: Col[Flag, "A substitute played this seat, if only for a while."]


class CommandRow(Row):
    """One row for each step, except private talk. Rewound steps are here, and marked."""

    table, key = "commands", ("game_id", "step")
    game_id: GameId
    step: Col[int, "The step, as `kanly explain` numbers it."]
    sent_at: Col[Time, "When it was accepted."]
    turn: TurnNumber
    phase: Phase
    sent_by: Col[str, "`player`, `bot`, `clock`, `host` or `judge`."]
    faction: Col[str | None, "The seat it was for."]
    type: Col[str, "`answer` for every move; otherwise `take_chair`, `say`, `rewind` and so on."]
    prompt: Col[str | None, "The name of the prompt answered, such as `bid`."]
    thinking_ms: Col[
        int | None, "How long the prompt could be answered, less pauses and interruptions; null for an any-time play."
    ]
    rewound: Rewound
    payload: Col[Json, "An answer's values, or another command's fields."]


class EventRow(Row):
    """One row for each event but private talk and the engine's bookkeeping. Rewound events are here, and marked."""

    table, key = "events", ("game_id", "seq")
    game_id: GameId
    seq: Col[int, "Its place among the game's rows, from 1."]
    step: Col[int, "The step that caused it."]
    turn: TurnNumber
    phase: Phase
    type: Col[str, "Its type; see [events.md](events.md)."]
    rule: Col[str, "The rule behind it, for `kanly rule`."]
    faction: Col[str | None, "Its field `faction`, if it has one."]
    frame: Col[str | None, "The kind of frame it happened in."]
    frame_id: Col[int | None, "That frame's number in the game. A rewind frees the numbers of the frames it undoes."]
    parent_frame: Col[str | None, "The kind of the frame below."]
    parent_frame_id: Col[int | None, "That frame's number."]
    trail: Col[str, "The open frames from the phase inwards, such as `bidding/auction/purchase/income`."]
    rewound: Rewound
    payload: Col[Json, "Its fields, hidden ones too."]


class BattleRow(Happening):
    """One row for each battle that was decided."""

    table = "battles"
    territory: Col[str, "Where it was fought."]
    aggressor: Col[str, "Who made the aggressor's plan."]
    defender: Col[str, "Who made the defender's plan."]
    winner: Col[str | None, "Null if both lost."]
    loser: Col[str | None, "Null if both lost."]
    decided_by: Col[str, "`totals`, `traitor`, `both_traitors` or `explosion`."]
    forces_killed: Col[int, "Forces sent to the Tanks, bystanders of an explosion included."] = 0
    face_dancer: Col[Flag, "The winner's leader turned out to be a Face Dancer."] = NO


class BattleSideRow(Happening):
    """Two rows for each battle, one for each plan. Join to `battles` with `USING (game_id, seq)`."""

    table, key = "battle_sides", ("game_id", "seq", "faction")
    faction: Col[str, "Who made the plan."]
    partner: Col[str | None, "Who fought beside it, under Ecaz's Occupy."]
    opponent: Col[str, "Who made the other plan."]
    attacked: Col[Flag, "This side was the aggressor."]
    won: Col[Flag, "This side won."]
    forces: Col[int, "Its forces in the battle, a partner's included."]
    elites: Col[int, "Sardaukar, Fedaykin or cyborgs behind its dial."]
    dial: Col[float, "The number dialed."]
    support: Col[int, "The spice in the plan."]
    leader: Col[str | None, "Its leader, or `cheap_hero`."]
    weapon: Col[str | None, "The card in the weapon's place."]
    defense: Col[str | None, "The card in the defense's place, or a Portable Snooper added later."]
    kwisatz_haderach: Col[Flag, "The Kwisatz Haderach went with the leader."]
    voiced: Col[Flag, "The Voice was used on this side."]
    foreseen: Col[str | None, "The element of its plan that Prescience showed."]
    called_traitor: Col[Flag, "This side, or an ally for it, called a traitor."]
    total: Col[float | None, "Its total; null unless totals decided the battle."]
    leader_killed: Col[Flag, "The battle sent its leader to the Tanks."] = NO
    forces_lost: Col[int, "Its forces sent to the Tanks, a partner's included."] = 0


class BattleBonusRow(Happening):
    """One row for each thing that a total had beside its dial and its leader. Join with `USING (game_id, seq)`."""

    table, key = "battle_bonuses", ("game_id", "seq", "faction", "bonus")
    faction: Col[str, "Who made the plan."]
    bonus: Col[str, "What gave it, such as `kwisatz_haderach`, a skill, or a world's `battle_value`."]
    amount: Col[int, "How much; a penalty is below 0."]


class AuctionRow(Happening):
    """One row for each lot, sold or not."""

    table = "auctions"
    card: Col[str, "The card."]
    source: Col[str, "`row`, Richese's `cache` or the `black_market`."]
    style: Col[str, "`normal`, `once_around` or `silent`."]
    seller: Col[str | None, "Null for the bank."]
    buyer: Col[str | None, "Null if it was not sold."]
    price: Col[int | None, "The spice paid; null if it was not sold or a Karama paid."]
    ally_paid: Col[int, "The ally's share of the price."]
    by_karama: Col[Flag, "A Karama paid for it."]
    bids: Col[int, "How many bids were made. A silent bid of 0 is none."]
    bidders: Col[int, "By how many factions."]


class ArrivalRow(Happening):
    """One row for each entry to a territory, whatever its source."""

    table = "arrivals"
    entrant: Col[str, "Who arrived."]
    territory: Col[str, "Where."]
    location: Col[str, "The territory with its sector."]
    source: Col[str, "By what right, such as `shipment`, `worm_ride` or `guild_ambassador`."]
    forces: Col[int, "How many forces. A face-down No-Field token counts as one."]
    elites: Col[int, "How many of them were elite."]
    no_field: Col[int | None, "The value of the face-down No-Field token among them."]
    advisors: Col[Flag, "They arrived as advisors."]
    off_planet: Col[Flag, "They came from off-planet."]
    depth: Col[int, "How many earlier arrivals were still being resolved; above 0 in a chain."]
    ambassador_met: Col[str | None, "The Ambassador that Ecaz could trigger against it."] = None
    terror_met: Col[str | None, "The Terror token that Moritani could reveal against it."] = None


class AdvantageUseRow(Happening):
    """One row for each use of a faction's advantage that a Karama could cancel."""

    table = "advantage_uses"
    advantage: Col[str, "The advantage, such as `voice` or `no_field`."]
    faction: Col[str, "Who used it: its owner, or their ally."]
    cancelled_by: Col[str | None, "Whose Karama stopped it."] = None


class LedgerRow(Happening):
    """One row for each change to the spice behind a shield, so two for a payment between factions.

    Income that a Karama could stop goes through the bank: a buyer pays the bank, and the bank pays the Emperor.
    A bribe reaches its payee's row at the Mentat Pause. A staged or forked game starts with `opening_balance` rows.
    """

    table, key = "spice_ledger", ("game_id", "seq", "faction")
    phase: Phase
    faction: Col[str, "Whose spice."]
    amount: Col[int, "Gained if positive, paid if negative."]
    balance: Col[int, "Its spice afterwards."]
    counterparty: Col[str, "A faction, `bank`, a location, or spice in front of a shield, such as `guild/bribes`."]
    reason: Col[str, "Such as `treachery_card`, `shipment` or `collection`."]
    rule: Col[str, "The rule."]


class ControlRow(Happening):
    """One row for each stronghold that a faction controlled at a turn's check for victory."""

    table, key = "stronghold_control", ("game_id", "seq", "stronghold")
    stronghold: Col[str, "The stronghold; the Hidden Mobile Stronghold is one."]
    faction: Col[str, "Who controlled it. One that Ecaz share with their ally counts once, for Ecaz."]
    ally: Col[str | None, "That faction's ally then."]
