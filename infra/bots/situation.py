"""One seat's view at one moment, read the way a player reads the table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from kanly.domain.board.paths import within_range
from kanly.domain.board.places import MOBILE, Atlas, atlas_with, territory_of
from kanly.domain.components.board import SECTORS
from kanly.domain.components.factions import (
    ECAZ,
    EMPEROR,
    FREMEN,
    GUILD,
    IXIANS,
    KWISATZ_HADERACH,
    LEADERS,
    TECH_TOKENS,
)
from kanly.domain.components.forces import NO_FORCES, Forces
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.fields import Field, OneOf, Options, PromptView, SomeOf
from kanly.infra.bots.caching import cached_property
from kanly.infra.bots.memory import Memory
from kanly.infra.bots.seat import Seat
from kanly.infra.bots.skills import Skill
from kanly.infra.bots.weights import COMMON_SENSE, EXPERIENCE, Weights
from kanly.projections.seat.view_types import FactionView, OwnView, SideView

# The chance that the next storm moves at least this many sectors.
_BY_DIALS = (1.0, 1.0, 1.0, 8 / 9, 6 / 9, 3 / 9, 1 / 9)
_BY_CARD = (1.0, 1.0, 5 / 6, 4 / 6, 3 / 6, 2 / 6, 1 / 6)
# What an unseen No-Field token is taken for.
_NO_FIELD_GUESS = 3


def strength_of(leader: str | None) -> int:
    return LEADERS[leader].strength if leader in LEADERS else 0


class Situation:
    def __init__(
        self, seat: Seat, skills: Skill, seed: float, memory: Memory, prompt: PromptView, own: OwnView | None = None
    ) -> None:
        self._memory = memory
        self.seat, self.skills, self.prompt, self._seed = seat, skills, prompt, seed
        self.view = view = seat.view()
        self.ally = view.factions[own.faction].ally if own else seat.glance().ally
        self.me = own.faction if own else FactionId(seat.faction)
        if own:
            self.own = own
        self.side = (self.me, self.ally) if self.ally else (self.me,)
        self._options: dict[str, Options] = {}
        self._threats: dict[str, float] = {}

    @cached_property
    def own(self) -> OwnView:
        assert self.view.me is not None
        return self.view.me

    @cached_property
    def spice(self) -> int:
        return self.own.spice

    @cached_property
    def hand(self) -> list[str]:
        return list(self.own.hand)

    @cached_property
    def mine(self) -> FactionView:
        return self.view.factions[self.me]

    @cached_property
    def rivals(self) -> list[str]:
        return [faction for faction in self.view.factions if faction not in self.side]

    @cached_property
    def weights(self) -> Weights:
        return EXPERIENCE if self.can(Skill.EXPERIENCED) else COMMON_SENSE

    @cached_property
    def advanced(self) -> bool:
        return self.view.rules.advanced

    @cached_property
    def atlas(self) -> Atlas:
        return atlas_with(*self.view.places)

    @cached_property
    def rng(self) -> Random:
        """Keyed by the moment, so that a bot made afresh plays on as the old one would have."""
        return Random(f"{self._seed}/{self.view.cursor}")

    @cached_property
    def memory(self) -> Memory:
        self._memory.catch_up(self.seat)
        return self._memory

    def imagined(self, own: OwnView, memory: Memory, skills: Skill) -> Situation:
        """This moment from another chair, had it these secrets and this memory. It rests on our view alone."""
        return Situation(self.seat, skills, self._seed, memory, self.prompt, own)

    def can(self, skill: Skill) -> bool:
        return skill in self.skills

    # The prompt, and what led to it

    def field(self, name: str, partial: dict[str, Any] | None = None) -> Field | None:
        options = self._options_after(partial := partial or {})
        while (asked := options.next) and asked.optional and asked.name != name:
            options = self._options_after(partial := partial | {asked.name: asked.default()})
        for each in (*options.fields, options.next):
            if each and each.name == name:
                return each
        return None

    def _options_after(self, partial: dict[str, Any]) -> Options:
        if (key := repr(partial)) not in self._options:
            self._options[key] = self.seat.options(self.prompt.id, partial)
        return self._options[key]

    def offered(self, name: str = "action", partial: dict[str, Any] | None = None) -> Sequence[str]:
        """The ids on offer for a field, once the fields before it are answered so."""
        field = self.field(name, partial)
        return field.options if isinstance(field, (OneOf, SomeOf)) else ()

    def frame(self, *kinds: str) -> dict[str, Any]:
        """The public fields of the innermost open frame of these kinds, or of any kind."""
        return next((each.fields for each in reversed(self.view.trail) if not kinds or each.kind in kinds), {})

    def learned(self, what: str) -> Sequence[str]:
        """What this seat was shown this turn."""
        for each in self.own.learned:
            if each["what"] == what and each["turn"] == self.view.turn:
                return each["items"]
        return ()

    # Sides

    def side_of(self, faction: str) -> tuple[str, ...]:
        ally = self.view.factions[faction].ally
        return (faction, ally) if ally else (faction,)

    def battle_sides(self) -> tuple[SideView, SideView]:
        """Ours, and theirs."""
        assert self.view.battle is not None
        first, second = self.view.battle.sides
        return (first, second) if first.lead in self.side else (second, first)

    def needed(self, side: Sequence[str]) -> int:
        """The strongholds that this side must control to win."""
        full_set = any(len(self.view.factions[each].tech_tokens) == len(TECH_TOKENS) for each in side)
        rules = self.view.rules
        return (rules.strongholds_needed_allied if len(side) == 2 else rules.strongholds_needed) - full_set

    def held(self, faction: str) -> list[str]:
        return [each for each in self.strongholds if faction in self.fighters(each)]

    def short_of_a_win(self, faction: str, *entering: str) -> int:
        """How many more strongholds its side must stand in, once it has entered these."""
        side = self.side_of(faction)
        return self.needed(side) - len({*entering, *(each for member in side for each in self.held(member))})

    @cached_property
    def heir(self) -> str | None:
        """The Guild, or else the Fremen, win if nobody else has by the last turn."""
        return next((each for each in (GUILD, FREMEN) if each in self.view.factions), None)

    def is_a_contender(self, faction: str) -> bool:
        """A rival within one stronghold of a win."""
        return faction in self.rivals and self.short_of_a_win(faction) <= 1

    @cached_property
    def still_to_ship(self) -> list[str]:
        """The others who have yet to ship and move this turn."""
        view = self.view
        if view.phase in ("battle", "collection", "mentat_pause"):
            return []
        order, active = view.storm_order, self.frame("faction_turn").get("faction")
        out_of_order = {each.faction for each in view.effects if each.effect in ("goes_first", "goes_last")}
        out_of_order |= {GUILD} if self.advanced else set()
        past = order[: order.index(active)] if active and active not in out_of_order else ()
        done = {self.me, *self.memory.have_marched, *(each for each in past if each not in out_of_order)}
        return [each for each in order if each not in done]

    def leaders(self, faction: str, territory: str | None = None) -> list[str]:
        """The living leaders that could fight there, strongest first."""
        ready = [
            leader
            for leader, state in self.view.leaders.items()
            if state.holder == faction and not state.dead and leader != KWISATZ_HADERACH
            if territory is None or (state.fought_in in (None, territory) and leader not in self.left_shown)
        ]
        return sorted(ready, key=strength_of, reverse=True)

    def use_as_a_traitor(self, card: str) -> int:
        fights = card in LEADERS and LEADERS[card].faction not in self.side and not self.view.leaders[card].dead
        return strength_of(card) * fights

    @cached_property
    def left_shown(self) -> list[str]:
        """Skilled leaders who cannot be fielded in this battle (SKILL-13)."""
        stances = self.view.modules.get("leader_skills", {}).get("stances", {})
        return [leader for leader, stance in stances.items() if stance == "shown"]

    # The board

    def movable(self) -> list[str]:
        """The territories that the move being asked for can start from."""
        origins = self.offered("from", {"action": "move"}) if "move" in self.offered() else ()
        return [each for each in origins if self.atlas.places[each].on_board]

    @cached_property
    def strongholds(self) -> list[str]:
        return list(self.atlas.strongholds)

    def is_mobile(self, territory: str) -> bool:
        return self.atlas.places[territory].kind == MOBILE

    def within(self, location: str, most: int, impassable: tuple[str, ...] = ()) -> Mapping[str, int]:
        """The locations that a move of this length could reach, round the storm."""
        return within_range(self.atlas, location, most, self.view.storm, impassable)

    @cached_property
    def occupied(self) -> dict[str, dict[str, Forces]]:
        board: dict[str, dict[str, Forces]] = {}
        for faction, state in self.view.factions.items():
            for location, forces in state.forces.items():
                if (territory := territory_of(location)) not in state.advisors:
                    here = board.setdefault(territory, {})
                    here[faction] = here[faction] + forces if faction in here else forces
        return board

    def fighters(self, territory: str) -> dict[str, Forces]:
        return self.occupied.get(territory, {})

    def enemies(self, territory: str) -> dict[str, Forces]:
        if (here := self.occupied.get(territory)) is None:
            return {}
        return {faction: forces for faction, forces in here.items() if faction not in self.side}

    def stack(self, territory: str, faction: str | None = None) -> Forces:
        """A faction's forces in a territory, advisors too, or on a world."""
        state = self.view.factions[faction or self.me]
        if territory in state.homes:
            return state.homes[territory]
        stack = NO_FORCES
        for location in self.atlas.locations_in[territory]:
            if location in state.forces:
                stack += state.forces[location]
        return stack

    def ally_in_the_way(self, territory: str) -> bool:
        if self.ally is None or ECAZ in self.side or territory == "polar_sink":
            return False
        return bool(self.stack(territory, self.ally))

    def might(self, faction: str, forces: Forces, spice: float = 99) -> float:
        """The most that these forces can dial, with this much spice to support them."""
        hidden = self.own.no_field if faction == self.me and self.own.no_field is not None else _NO_FIELD_GUESS
        ordinary = forces.ordinary + forces.no_field * hidden
        elite = forces.elite * (2 if faction in (EMPEROR, FREMEN, IXIANS) else 1)
        suboids, ordinary = (ordinary / 2, 0) if faction == IXIANS else (0, ordinary)
        if not self.advanced or faction == FREMEN:
            return suboids + ordinary + elite
        backed = min(forces.elite, spice)
        return suboids + (ordinary + elite + min(ordinary, spice - backed)) / 2 + backed

    def threat(self, territory: str) -> float:
        if territory not in self.occupied:
            return 0
        if territory not in self._threats:
            self._threats[territory] = sum([self.might(*enemy) for enemy in self.enemies(territory).items()])
        return self._threats[territory]

    def has_ornithopters(self, faction: str) -> bool:
        return any(faction in self.fighters(city) for city in self.atlas.with_ornithopters)

    def in_storm(self, location: str) -> bool:
        return self.atlas.sector_of[location] == self.view.storm

    def exposed(self, location: str) -> bool:
        place = self.atlas.place_of(location)
        return not place.sheltered or (place.behind_shield_wall and self.view.shield_wall_destroyed)

    def sectors_ahead(self, location: str) -> int:
        """How far the storm must move to hit it."""
        return (self.atlas.sector_of[location] - self.view.storm - 1) % SECTORS + 1

    def storm_risk(self, location: str) -> float:
        """The chance that the next storm kills what stands here."""
        if not self.exposed(location):
            return 0.0
        ahead = self.sectors_ahead(location)
        if card := self.learned("storm_card"):
            return float(ahead <= int(card[0]))
        odds = _BY_CARD if self.advanced and FREMEN in self.view.factions else _BY_DIALS
        return odds[ahead] if ahead < len(odds) else 0.0
