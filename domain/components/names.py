"""The printed name of any id."""

from kanly.domain.components.board import PRINTED_TERRITORIES, SHAI_HULUD
from kanly.domain.components.cards import CARDS
from kanly.domain.components.factions import FACTIONS, LEADERS
from kanly.domain.components.homeworlds import WORLDS
from kanly.domain.components.skills import SKILLS

NAMES: dict[str, str] = (
    {card.id: card.name for card in CARDS.values()}
    | {leader.id: leader.name for leader in LEADERS.values()}
    | {faction.id: faction.name for faction in FACTIONS.values()}
    | {territory.id: territory.name for territory in PRINTED_TERRITORIES}
    | {
        f"{t.id}:{sector}": t.name if len(t.sectors) == 1 else f"{t.name} (sector {sector})"
        for t in PRINTED_TERRITORIES
        for sector in t.sectors
    }
    | {world.id: world.name for world in WORLDS.values()}
    | {skill.id: skill.name for skill in SKILLS.values()}
    | {SHAI_HULUD: "Shai-Hulud", "none": "none"}
)


def token_name(token: str) -> str:
    """Players say "the Guild Ambassador" and "the Ixian Ambassador"."""
    return {"guild": "Guild", "ixians": "Ixian"}.get(token) or name(token)


def name(thing: str) -> str:
    return NAMES.get(thing) or thing.replace("_", " ").title()
