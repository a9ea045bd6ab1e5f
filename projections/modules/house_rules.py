"""What readers are told of the house rules."""

from __future__ import annotations

from kanly.projections.declare import DECLINED, EFFECTS, LOTS, rule, tell
from kanly.projections.words import listed

tell("mulligan_taken", "{faction} put their traitors back and draw again.", reveals=True)
tell("draft_began", lambda e: f"Factions are picked in turn, by chairs {listed(map(str, e['chairs']))}.")
tell("advantage_still_cancelled", "{faction} are still denied {advantage}.")

DECLINED.add(mulligan="keep their traitors")
LOTS.add(draft="the order of the draft")
EFFECTS.add(
    full_phase_karama="That holds for {faction} until the phase ends, at the least.",
    shield_wall_stronghold="Four worms have come, and the Shield Wall now counts as a stronghold for victory.",
)

HOUSE = "This is a house rule, in force only at a table that chose it."

rule(
    "HOUSE-1",
    "The Harkonnen are dealt their traitors first. Whenever two or more are their own leaders, they may shuffle all "
    "four back and draw again.",
    f"{HOUSE} They are asked whatever they drew, and everyone sees that they draw again.",
)
rule("HOUSE-2", "The Cheap Hero traitor card is in the traitor deck, without the rest of its box.", HOUSE)
rule("HOUSE-3", "Sandtrout is in the spice deck, without the rest of its box.", HOUSE)
rule(
    "HOUSE-4",
    "When the host starts the game, seats with no faction pick one in turn, in an order drawn by lot.",
    f"{HOUSE} A bot draws its faction, and so does a seat that picks none, or whose turn the host ends by starting "
    "again.",
)
rule(
    "HOUSE-5",
    "In an Advanced game every force counts as supported, and no spice is paid for that. Elites keep their strength.",
    f"{HOUSE} A suboid is still worth a half, so Ixians dial in halves as in the Basic game.",
)
rule("HOUSE-6", "An Advanced game has one spice blow a turn, on one pile, and no stronghold income.", HOUSE)
rule("HOUSE-7", "Arrakeen, Carthag and Tuek's Sietch pay their income in a Basic game, or with a single blow.", HOUSE)
rule(
    "HOUSE-8",
    "Storm cards set the distance from turn 2 in any game. Only Advanced Fremen see a card early.",
    HOUSE,
)
rule(
    "HOUSE-9",
    "An advantage that a Karama cancels stays cancelled until the phase ends, unless its own rule gives longer.",
    f"{HOUSE} It stays cancelled for the faction that was using it, for every card, leader and battle.",
)
rule("HOUSE-10", "The storm neither prevents a battle nor divides a territory for one.", HOUSE)
rule(
    "HOUSE-11",
    "Advisors and the Bene Gesserit's ally may enter and share each other's territories. The advisors cannot become "
    "fighters there.",
    HOUSE,
)
rule(
    "HOUSE-12",
    "A played Family Atomics is discarded. Once the Shield Wall is down, it can only be played in a battle plan, as "
    "a Worthless card.",
    HOUSE,
)
rule("HOUSE-13", "A bribe goes straight behind the shield, and can be spent at once.", HOUSE)
rule("HOUSE-14", "There are no bribes. Spice passes between factions only where another rule says so.", HOUSE)
rule(
    "HOUSE-15",
    "Once four worms have been drawn from the spice deck after turn 1, the Shield Wall counts as a stronghold for "
    "victory, and for nothing else.",
    f"{HOUSE} A worm that Sandtrout catches counts, and so does the Great Maker; one that is called does not.",
)
rule(
    "HOUSE-16",
    "When time runs out, neither the Guild nor the Fremen win by default. Failing the Fremen's special victory, the "
    "most strongholds win.",
    HOUSE,
)
rule("HOUSE-17", "Everyone sees how much spice each faction has. Pledges stay private.", HOUSE)
rule("HOUSE-18", "Everyone sees how many cards each faction holds, in every phase.", HOUSE)
