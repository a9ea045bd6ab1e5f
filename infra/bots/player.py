"""The bot behind every level but `random`. Policies register here under the prompts they answer."""

from __future__ import annotations

import logging
from collections.abc import Callable
from functools import cache
from random import Random
from typing import ClassVar, NamedTuple, TypeAlias

from kanly.domain.commands import Answer, Choosing
from kanly.domain.engine.fields import PromptView
from kanly.infra.bots.memory import Memory
from kanly.infra.bots.seat import Bot, Glance, Move, Seat
from kanly.infra.bots.situation import Situation
from kanly.infra.bots.skills import Skill
from kanly.infra.bots.wishes import Wishes, granted

log = logging.getLogger(__name__)

# A policy for a blocking prompt returns None to take the default; one for an any-time play, to do nothing.
Policy: TypeAlias = Callable[[Situation], Wishes | None]


class Play(NamedTuple):
    """An any-time play, weighed `before` the seat's own prompts of these names, or else between commands.

    `when` saves building a view for nothing.
    """

    name: str
    before: tuple[str, ...]
    when: Callable[[Glance], bool]
    needs: Skill
    policy: Policy


POLICIES: dict[str, dict[Skill, Policy]] = {}
PLAYS: list[Play] = []


def answers(*prompts: str, needs: Skill = Skill.RULES_OF_THUMB) -> Callable[[Policy], Policy]:
    def register(policy: Policy) -> Policy:
        for prompt in prompts:
            POLICIES.setdefault(prompt, {})[needs] = policy
        return policy

    return register


def plays(
    name: str,
    *,
    before: tuple[str, ...] = (),
    when: Callable[[Glance], bool] = lambda glance: True,
    needs: Skill = Skill.RULES_OF_THUMB,
) -> Callable[[Policy], Policy]:
    """The policy must stop wanting the play once it is made, judging by the view alone."""

    def register(policy: Policy) -> Policy:
        PLAYS.append(Play(name, before, when, needs, policy))
        return policy

    return register


@cache
def _repertoire(skills: Skill) -> tuple[dict[str, Policy], dict[str | None, list[Play]]]:
    """The most skilled policy for each prompt, and the any-time plays by the prompt before which they are weighed."""
    policies = {
        prompt: by_skill[max(known, key=lambda skill: skill.value)]
        for prompt, by_skill in POLICIES.items()
        if (known := [skill for skill in by_skill if skill in skills])
    }
    by_moment: dict[str | None, list[Play]] = {}
    for play in PLAYS:
        for moment in (play.before or (None,)) if play.needs in skills else ():
            by_moment.setdefault(moment, []).append(play)
    return policies, by_moment


class Player(Bot):
    skills: ClassVar[Skill]

    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        self._seed = rng.random()
        self._memory = Memory()
        self._at_rest: Glance | None = None
        self._policies, self._plays = _repertoire(self.skills)

    def decide(self, seat: Seat) -> Move:
        # A request for a price comes before the seat's own business, which might close the phase.
        prompt = seat.blocking()[-1]
        if prompt.name in self._plays and (play := self._any_time(seat, prompt.name, seat.glance())):
            return play
        policy = self._policies.get(prompt.name)
        if policy is None and prompt.window and (order := self._always_pass(seat, prompt)):
            return order
        wishes = _safely(policy, self._situation(seat, prompt)) if policy else None
        return Choosing(seat.faction, prompt.id, granted(wishes or {}))

    def interject(self, seat: Seat) -> Choosing | None:
        if (glance := seat.glance()) == self._at_rest:
            return None
        play = self._any_time(seat, None, glance)
        self._at_rest = None if play else glance
        return play

    def _always_pass(self, seat: Seat, window: PromptView) -> Answer | None:
        """For a window that it has no use for, whatever it holds. The order answers this one too."""
        if not (prompt := seat.standing_named("set_order")):
            return None
        values = seat.fill(prompt.id, granted({"window": window.name, "choice": "pass", "until": "game"}))
        given = self._situation(seat, prompt).own.orders.get(window.name)
        is_new = values["window"] == window.name and not (given and given["choice"] == "pass")
        return Answer(seat.faction, prompt.id, values) if is_new else None

    def _any_time(self, seat: Seat, moment: str | None, glance: Glance) -> Choosing | None:
        for play in self._plays.get(moment, ()):
            if play.when(glance) and (prompt := seat.standing_named(play.name)):
                wishes = _safely(play.policy, self._situation(seat, prompt))
                if wishes is not None:
                    return Choosing(seat.faction, prompt.id, granted(wishes))
        return None

    def _situation(self, seat: Seat, prompt: PromptView) -> Situation:
        return Situation(seat, self.skills, self._seed, self._memory, prompt)


def _safely(policy: Policy, s: Situation) -> Wishes | None:
    """A fault in a policy must not stall a table of people: it is logged, and the default is played."""
    try:
        return policy(s)
    except Exception:
        log.exception("The %s bot could not weigh %s", s.me, s.prompt)
        return None
