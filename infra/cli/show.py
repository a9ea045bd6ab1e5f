"""Logs, trees of frames, explanations, traces and verdicts, written out for people."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from kanly.domain.components.names import name
from kanly.infra.cli.ink import bold, coloured, columns, counted, dim, heading, inert, say, when
from kanly.projections.narration import sentence
from kanly.projections.phrases import plain
from kanly.projections.words import listed, word

if TYPE_CHECKING:
    from kanly.projections.audit import Audit
    from kanly.projections.explain.step import Explanation
    from kanly.projections.explain.trace import Sighting
    from kanly.projections.explain.tree import Line
    from kanly.projections.log.entries import LogEntry
    from kanly.projections.log.revealed import Disclosure

UNDONE = " (rewound)"
MARKS = {
    "seeded": "Its secret came from a chosen seed, so its draws could be foreseen.",
    "staged": "It began from a given position.",
    "fork": "It is a fork of another game.",
    "rewound": "A judge rewound it.",
}


def moment(turn: int, phase: str) -> str:
    phases = {"shipment_movement": "Shipment and Movement", "collection": "Spice Collection"}
    return f"Turn {turn}, {inert(phases.get(phase) or name(phase))}" if turn else "Setup"


def seats(factions: Collection[str], table: Collection[str] = ()) -> str:
    return "everyone" if table and set(factions) == set(table) else inert(listed(map(name, factions), "nobody"))


def _cite(rule: str, undone: bool = False) -> str:
    return dim(inert(rule) + UNDONE * undone)


def log(entries: Sequence[LogEntry], headings_too: bool, times: bool = False) -> None:
    """A turn or a phase is shown by its heading; the event that began it is a line only if `headings_too`."""
    now, today, out = None, None, []
    for entry in entries:
        label = str(entry.step or entry.cursor)
        for event, clock in zip(entry.events, entry.moments, strict=True):
            if event["type"] in ("turn_began", "phase_began") and not headings_too:
                continue
            if clock != now:
                out.append(("\n" if now else "") + bold(moment(*clock)))
                now = clock
            day, _, hour = when(entry.at).removesuffix(" UTC").partition(" ")
            if times and day != today:
                out.append(dim(f"{day} (UTC)"))
                today = day
            margin = label.rjust(6) + (f"  {hour if label else '':8}" if times else "")
            out.append(f"{dim(margin)}  {inert(event['text'])}  {_cite(event['rule'], entry.undone)}")
            label = ""
    say("\n".join(out) or "No event matches.")


def tree(lines: Sequence[Line], numbered: bool = False) -> None:
    """A frame that was already open is dim. With `numbered`, the margin shows where each step begins."""
    top, step = min((line.depth for line in lines), default=0), None
    for index, line in enumerate(lines):
        goes_on = [_continues(lines, index, depth) for depth in range(top + 1, line.depth + 1)]
        branches = "".join("│  " if more else "   " for more in goes_on[:-1])
        branches += ("├─ " if goes_on[-1] else "└─ ") if goes_on else ""
        if line.kind == "frame":
            text = coloured(inert(line.text), "cyan") if line.opened else dim(inert(line.text))
        else:
            unseen = "" if line.privy is None else f", in full to {seats(line.privy)}"
            text = f"{inert(line.text)}  {_cite(f'{line.rule}{unseen}')}"
        margin = dim(str(line.step if line.step not in (0, step) else "").rjust(5)) if numbered else ""
        step = line.step
        say(f"{margin}  {dim(branches)}{text}")


def _continues(lines: Sequence[Line], index: int, depth: int) -> bool:
    return next((line.depth == depth for line in lines[index + 1 :] if line.depth <= depth), False)


def explanation(e: Explanation) -> None:
    say(bold(f"Step {e.step}") + f": {moment(e.turn, e.phase)}, at {when(e.at)}")
    if e.undone:
        say(coloured("A judge later rewound the game to before this step.", "yellow"))
    heading("Who acted")
    if question := e.question:
        say(f"  {inert(e.who)}.")
        say(f"  {'Asked' if question.blocking else 'An any-time play'}: {inert(question.text)}  {dim(question.rule)}")
        rows = [(each.label, each.chosen, each.offered) for each in question.choices]
        columns(("Field", "Chosen", "Out of") if rows else (), rows, indent="    ")
    else:
        say(f"  {inert(e.who)}: {plain(e.command['type'])}.")
    if e.standing_orders:
        say(f"  Standing orders then answered for {seats(e.standing_orders)}.")
    if e.defaults:
        say(f"  The default answered for {seats(e.defaults)}, who had given no order.")
    heading("What happened, and inside what")
    tree(e.lines)
    heading("What changed")
    columns((), [(change.what, f"{change.before} → {change.after}") for change in e.changes], indent="  ")
    if not e.changes:
        say("  Nothing on the table.")
    if e.next:
        waiting = listed(f"{name(faction)} ({word('window', prompt)})" for faction, prompt in e.next)
        say(f"\nThe table then waited for {inert(waiting)}.")


def trace(sightings: Sequence[Sighting], table: Collection[str]) -> None:
    turn = None
    for each in sightings:
        if each.turn != turn:
            say(("" if turn is None else "\n") + bold(f"Turn {each.turn}" if each.turn else "Setup"))
            turn = each.turn
        gain = "" if each.change is None else f"{each.change:+4d} = {each.balance:<3d} "
        say(f"{dim(str(each.step).rjust(6))}  {gain}{inert(each.text)}  {_cite(each.rule, each.undone)}")
        if each.change is None:
            news = f" News to {seats(each.learned, table)}." if each.learned else ""
            say(
                dim(f"{'':8}Now: {inert(each.where)}. Seen by {seats(each.seen_by, table)}.") + coloured(news, "yellow")
            )
        elif set(each.seen_by) != set(table):
            say(dim(f"{'':19}Seen only by {seats(each.seen_by)}."))
    if not sightings:
        say("Nothing happened to it in this game.")


def disclosures(found: Sequence[Disclosure]) -> None:
    rows = [(each.step, "everyone" if each.to is None else seats(each.to), each.text) for each in found]
    columns(("Step", "Shown to", "What") if rows else (), rows, right=(0,), indent="  ")


def verdict(report: Audit) -> None:
    colour = {"sound": "green", "altered": "red"}.get(report.verdict, "yellow")
    say(f"{coloured(plain(report.verdict).capitalize() + '.', colour)} {inert(report.reason)}")
    say(f"Checked: {counted(report.steps, 'step')} and {counted(report.draws, 'draw')} of game {report.game}.")
    if report.commitment:
        say(f"Commitment: {inert(report.commitment)}")
    for link, step in report.links.items():
        if step:
            say(
                inert(f"The kept link {link[:16]}… closes step {step}: ")
                + "nothing up to there has changed since it was shown."
            )
    for mark in report.marks:
        say(MARKS[mark])
    for difference in report.differences[:5]:
        heading(f"Step {difference.step}: {inert(difference.reason)}")
        for label, event in (("Recorded", difference.recorded), ("Today", difference.today)):
            if event:
                say(f"  {label + ':':10}{inert(sentence(event) if 'rule' in event else str(event))}")
    if later := [str(difference.step) for difference in report.differences[5:]]:
        say(f"\nAlso at steps {', '.join(later[:20])}{', …' * (len(later) > 20)}.")
