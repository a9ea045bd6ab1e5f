"""Before the first turn: opening a table, taking chairs and starting (TABLE-1)."""

from __future__ import annotations

from hashlib import sha256

from kanly.domain.commands import (
    CloseTable,
    CreateGame,
    HandOver,
    LeaveChair,
    PickFaction,
    SetPosition,
    StartGame,
    TakeChair,
)
from kanly.domain.components.board import PLAYER_CIRCLES
from kanly.domain.components.cards import EXTRA_DECKS
from kanly.domain.components.factions import FACTIONS
from kanly.domain.components.ids import FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.hooks import Question
from kanly.domain.engine.modules import HOUSE_RULE, OPTION, modules_of_kind
from kanly.domain.engine.refusal import Refusal
from kanly.domain.invariants import violations
from kanly.domain.position import Position
from kanly.domain.record import LOBBY, Chair, Record
from kanly.domain.rules.phases.turn import Match
from kanly.domain.table.events import (
    ChairHandedOver,
    ChairLeft,
    ChairTaken,
    DraftBegan,
    FactionPicked,
    GameCreated,
    GameStarted,
    PositionSet,
)
from kanly.domain.table.orders import change_hands, suit_the_company
from kanly.domain.table.procedure_events import TableClosed
from kanly.domain.table.recording import RecordingTable

RULE = "TABLE-1"
LONGEST_GAME = 30

# The rule by which chairs with no faction pick one in turn, and are not dealt one.
FACTIONS_DRAFTED: Question[str] = Question()


def create_game(t: RecordingTable, command: CreateGame) -> None:
    rules = command.options.rules
    if t.state.record.secret:
        raise Refusal("already_created", RULE, "This game exists already.")
    if unknown := sorted(set(rules.decks) - set(EXTRA_DECKS)):
        raise Refusal("unknown_deck", RULE, f"No box is called {unknown[0]!r}; choose from {', '.join(EXTRA_DECKS)}.")
    for what, asked, kind in (("module", rules.modules, OPTION), ("house rule", rules.house_rules, HOUSE_RULE)):
        if unknown := sorted(set(asked) - set(known := modules_of_kind(kind))):
            code = f"unknown_{what.replace(' ', '_')}"
            raise Refusal(code, RULE, f"No {what} is called {unknown[0]!r}; choose from {', '.join(known)}.")
        if unfit := sorted(set(asked) - set(modules_of_kind(kind, rules.advanced))):
            raise Refusal("needs_advanced", RULE, f"The {what} {unfit[0]!r} needs the Advanced game.")
    if not 1 <= rules.turn_limit <= LONGEST_GAME:
        raise Refusal("bad_turn_limit", "GEN-1", f"The turn limit must be from 1 to {LONGEST_GAME}.")
    commitment = sha256(bytes.fromhex(command.secret)).hexdigest()
    t.record(GameCreated(RULE, command.game, command.secret, commitment, command.options, command.seeded))


def take_chair(t: RecordingTable, command: TakeChair) -> None:
    record = _gathering(t)
    if len(record.chairs) == len(PLAYER_CIRCLES):
        raise Refusal("table_full", "COUNT-1", "All six chairs are taken.")
    _check_free(record, command.faction)
    t.record(ChairTaken(RULE, record.chairs_made + 1, command.name, command.bot, command.faction, command.entropy))


def pick_faction(t: RecordingTable, command: PickFaction) -> None:
    record = _lobby(t)
    if record.draft and command.chair != record.draft[0]:
        raise Refusal("out_of_turn", _draft_rule(t), f"It is the turn of chair {record.draft[0]} to pick a faction.")
    if _chair(record, command.chair).faction != command.faction:
        _check_free(record, command.faction)
    if record.draft:
        _draft(t, command.faction)
    else:
        t.record(FactionPicked(RULE, command.chair, command.faction))


def leave_chair(t: RecordingTable, command: LeaveChair) -> None:
    _chair(_gathering(t), command.chair)
    t.record(ChairLeft(RULE, command.chair))


def hand_over(t: RecordingTable, command: HandOver) -> None:
    chair = _chair(t.state.record, command.chair)
    had_a_bot = chair.bot is not None
    t.record(ChairHandedOver("TABLE-9", command.chair, chair.faction, command.bot, command.why))
    if t.state.record.draft[:1] == (command.chair,) and command.bot:
        _draft(t, None)
    elif chair.faction in t.p.factions:
        change_hands(t, FactionId(chair.faction), had_a_bot, command.bot is not None)
        suit_the_company(t, t.state.record.chairs.values())


def close_table(t: RecordingTable, command: CloseTable) -> None:
    _lobby(t)
    t.record(TableClosed(RULE, command.reason))


def start_game(t: RecordingTable, command: StartGame) -> None:
    """During a draft, this draws for the chair that is keeping the others waiting."""
    record = _lobby(t)
    if len(record.chairs) < 2:
        raise Refusal("too_few_seats", "COUNT-1", "A game needs two to six seats.")
    undecided = [number for number, chair in sorted(record.chairs.items()) if chair.faction is None]
    if record.draft:
        _draft(t, None)
    elif undecided and (rule := _draft_rule(t)):
        t.record(DraftBegan(rule, tuple(map(int, t.draw_lots(rule, "draft", map(str, undecided))))))
        _draft_on(t)
    else:
        for number, faction in zip(undecided, _free_factions(t, RULE) if undecided else (), strict=False):
            t.record(FactionPicked(RULE, number, faction))
        _begin(t)


def _free_factions(t: RecordingTable, rule: str) -> tuple[str, ...]:
    return t.draw_lots(rule, "factions", set(FACTIONS) - {chair.faction for chair in t.state.record.chairs.values()})


def _draft_rule(t: RecordingTable) -> str:
    return FACTIONS_DRAFTED.first(Position(t.state.record.options.rules)) or ""


def _draft(t: RecordingTable, faction: str | None) -> None:
    """The chair whose turn it is takes this faction, or with None draws one."""
    rule = _draft_rule(t)
    t.record(FactionPicked(rule, t.state.record.draft[0], faction or _free_factions(t, rule)[0]))
    _draft_on(t)


def _draft_on(t: RecordingTable) -> None:
    record = t.state.record
    if not record.draft:
        _begin(t)
    elif record.chairs[record.draft[0]].bot:
        _draft(t, None)


def _begin(t: RecordingTable) -> None:
    record = t.state.record
    t.record(GameStarted(RULE))
    t.open(Match(tuple(sorted(FactionId(chair.faction) for chair in record.chairs.values() if chair.faction))))
    prompts = t.play_on()
    suit_the_company(t, record.chairs.values())
    t.ask(prompts)


def set_position(t: RecordingTable, command: SetPosition) -> None:
    record = _lobby(t)
    if broken := violations(command.position):
        raise Refusal("impossible_position", "TABLE-10", f"That position cannot arise: {broken[0]}.")
    if sorted(chair.faction or "" for chair in record.chairs.values()) != sorted(command.position.seats):
        raise Refusal("impossible_position", "TABLE-10", "The position's factions are not those at the table.")
    t.record(
        PositionSet("TABLE-10", command.position, command.position.turn, command.position.phase, command.forked_from)
    )
    t.ask(t.play_on())


def _lobby(t: RecordingTable) -> Record:
    if t.state.record.status != LOBBY:
        raise Refusal("already_started", RULE, "The game has started.")
    return t.state.record


def _gathering(t: RecordingTable) -> Record:
    if _lobby(t).draft:
        raise Refusal("already_started", _draft_rule(t), "The draft has begun, so the chairs are fixed.")
    return t.state.record


def _chair(record: Record, number: int) -> Chair:
    if number not in record.chairs:
        raise Refusal("unknown_chair", RULE, f"Nobody sits in chair {number}.")
    return record.chairs[number]


def _check_free(record: Record, faction: str | None) -> None:
    if faction is None:
        return
    if faction not in FACTIONS:
        raise Refusal("unknown_faction", RULE, f"No faction is called {faction!r}; choose from {', '.join(FACTIONS)}.")
    if any(chair.faction == faction for chair in record.chairs.values()):
        raise Refusal("faction_taken", "SETUP-1", f"Somebody already plays {name(faction)}.")
