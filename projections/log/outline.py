"""The outline's earlier names, until the judge's routes use `Case.outline`."""

from collections.abc import Iterator, Sequence

from kanly.domain.steps import Step
from kanly.projections.log import replay
from kanly.projections.log.replay import Milestone as Milestone

first_step_of_play = replay._first_step_of_play


def milestones(steps: Sequence[Step]) -> Iterator[Milestone]:
    return replay._milestones(steps, first_step_of_play(steps), set())
