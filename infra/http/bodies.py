"""The bodies of requests."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from kanly.domain.commands import TakeChair
from kanly.domain.components.cards import EXTRA_DECKS
from kanly.domain.components.factions import FACTIONS
from kanly.domain.engine.prompts import TEXT_LIMIT
from kanly.domain.position import Rules
from kanly.domain.record import TableOptions
from kanly.domain.table.lobby import LONGEST_GAME
from kanly.infra.bots import LEVELS
from kanly.infra.http.pace import Pace
from kanly.infra.people.people import Person
from kanly.infra.people.presets import Preset
from kanly.infra.service.lobby import Opening, Player

_ONE_LINE = r"^[^\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]*$"

if TYPE_CHECKING:
    Faction = str
    Level = str
    Deck = str
else:
    Faction, Level, Deck = Literal[*FACTIONS], Literal[*LEVELS], Literal[*EXTRA_DECKS]

Id = Annotated[str, Field(max_length=40)]
RetrySecret = Annotated[
    str | None,
    Field(
        min_length=32,
        max_length=128,
        description="Random text of your own. If the reply is lost, the same request gives the same token.",
    ),
]


def line(longest: int) -> StringConstraints:
    return StringConstraints(strip_whitespace=True, min_length=1, max_length=longest, pattern=_ONE_LINE)


def example(**fields: Any) -> ConfigDict:
    return ConfigDict(extra="forbid", strict=True, json_schema_extra={"examples": [fields]})


class NewPlayer(BaseModel):
    model_config = example(name="Armand", faction="ecaz")

    name: Annotated[str, line(40)] | None = Field(default=None, description="A guest must give one.")
    faction: Faction | None = Field(default=None, description="Without one, a faction is drawn at the start.")
    entropy: Annotated[str, line(128)] | None = Field(default=None, description="Mixed into every shuffle.")

    def player(self, person: Person | None, *where: str) -> Player:
        if not (name := self.name or (person and person.name)):
            raise RequestValidationError([{"type": "missing", "loc": ("body", *where, "name")}])
        return Player(name, self.faction, self.entropy, person.player if person else None)


class Joining(NewPlayer):
    retry_secret: RetrySecret = None


class NewBot(BaseModel):
    model_config = example(level="random", faction="harkonnen")

    level: Level
    faction: Faction | None = None

    def command(self) -> TakeChair:
        return TakeChair(bot=self.level, faction=self.faction)


class ChosenRules(BaseModel):
    model_config = example(advanced=True)

    advanced: bool = False
    decks: list[Deck] = Field(default=[], max_length=len(EXTRA_DECKS), description="Boxes whose cards are added.")
    tech_tokens: bool = False
    modules: list[Id] = Field(default=[], max_length=50, description="Optional modules, from /api/modules.")
    house_rules: list[Id] = Field(default=[], max_length=50, description="House rules, from /api/modules.")


class NewTable(ChosenRules, Pace):
    model_config = example(player={"name": "Armand", "faction": "ecaz"}, bots=[{"level": "random"}], start=True)

    title: Annotated[str, line(80)] | None = None
    league: Annotated[str, line(60)] | None = Field(default=None, description="Its id or name. A new name founds one.")
    preset: Annotated[str, line(60)] | None = Field(default=None, description="From /api/presets. Other fields win.")
    turn_limit: int = Field(default=10, ge=1, le=LONGEST_GAME)
    strict_windows: bool = Field(default=False, description="Ask every seat in every response window.")
    take_backs: bool = True
    absent_after: int = Field(default=3, ge=0, le=99, description="Time-outs in a row until a bot plays. 0: never.")
    watchers: Literal["nobody", "anyone"] = Field(default="nobody", description="Who may watch with the game's id.")
    listed: bool = Field(default=False, description="Show the table to everyone, and let anyone take a free chair.")
    player: NewPlayer | None = None
    bots: list[NewBot] = Field(default=[], max_length=6)
    invitations: int = Field(default=0, ge=0, le=6)
    start: bool = False

    def over(self, preset: Preset) -> NewTable:
        rules = msgspec.structs.asdict(preset.options)
        return self.model_copy(update={name: rules[name] for name in rules.keys() - self.model_fields_set})

    def opening(self, person: Person | None) -> Opening:
        player = self.player.player(person, "player") if self.player else None
        bots, host = [bot.command() for bot in self.bots], person.player if person else None
        return Opening(self.options(), player, bots, self.invitations, self.start, host)

    def options(self) -> TableOptions:
        decks = tuple(deck for deck in EXTRA_DECKS if deck in self.decks)
        modules, house_rules = (tuple(sorted(set(ids))) for ids in (self.modules, self.house_rules))
        rules = Rules(
            self.advanced, decks, self.tech_tokens, self.turn_limit, self.strict_windows, modules, house_rules
        )
        return TableOptions(
            rules,
            watchers=self.watchers,
            listed=self.listed,
            take_backs=self.take_backs,
            absent_after=self.absent_after,
        ).with_clocks(self.clocks())


class FactionChoice(BaseModel):
    model_config = example(faction="moritani")

    faction: Faction | None = Field(description="With null, a faction is drawn at the start.")


class HandingOver(BaseModel):
    model_config = example(bot="random")

    bot: Level | None = Field(description="With null, the player takes the seat back.")


class Closing(BaseModel):
    model_config = example(reason="Not tonight.")

    reason: Annotated[str, StringConstraints(max_length=TEXT_LIMIT, pattern=_ONE_LINE)] = ""


class Rotation(BaseModel):
    model_config = example()

    retry_secret: RetrySecret = None


class Answering(BaseModel):
    model_config = example(prompt="p7", values={"action": "bid", "amount": 3})

    prompt: str = Field(max_length=80)
    values: dict[str, Any] = {}


class Commanding(Answering):
    partial: bool = Field(default=False, description="If `values` leave a choice, store nothing and ask for it.")


class Talk(BaseModel):
    model_config = example(text="Leave Carthag to me.", to="fremen")

    text: Annotated[str, line(TEXT_LIMIT)]
    to: Faction | None = Field(default=None, description="Without it, the whole table hears.")


class NewPerson(BaseModel):
    model_config = example(name="Armand")

    name: Annotated[str, line(40)]


class NewLeague(BaseModel):
    model_config = example(name="Spring League")

    name: Annotated[str, line(60)]


class NewHost(BaseModel):
    model_config = example(player="Armand")

    player: Annotated[str, line(40)] = Field(description="A person's id or name.")


class NewPreset(BaseModel):
    model_config = example(name="Our Friday game", options={"advanced": True})

    name: Annotated[str, line(60)]
    options: ChosenRules


class Reply(BaseModel):
    model_config = example(text="The shipment was legal.")

    text: Annotated[str, line(TEXT_LIMIT)]


class Calling(Reply):
    cursor: int | None = Field(default=None, ge=1, description="The moment, in your feed. Without it, now.")
