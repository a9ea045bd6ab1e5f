"""A prompt as a run of single choices, each with a number out of one fixed table of actions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterable
from typing import Any, NamedTuple, TypeAlias
from zlib import crc32

from kanly.domain.components.names import NAMES
from kanly.domain.engine.fields import Field, ForceGroup, Number, OneOf, SomeOf, Values, YesNo
from kanly.infra.library.seat import Prompt, Seat

DONE = "done"
# These have an action each. Any other word takes one of the spare actions after them, by its hash.
WORDS = (DONE, "no", "yes", *(f"{halves / 2:g}" for halves in range(61)), *map(str, range(31, 100)), *sorted(NAMES))
SPARE = 512
ACTIONS = len(WORDS) + SPARE
_NUMBER_OF = {word: number for number, word in enumerate(WORDS)}
_MOST_NUMBERS = 200
_KINDS = ("ordinary", "elite", "no_field")


class Question(NamedTuple):
    """`chosen` is what has been said so far in answer to this prompt. The first of `choices` is the safe one."""

    prompt: str
    field: str
    choices: dict[int, str]
    chosen: tuple[str, ...]


# It yields a field's name and the words open for it, and is sent one of them.
_Asking: TypeAlias = Generator[tuple[str, list[str]], str, Any]


def action_of(word: str) -> int:
    return _NUMBER_OF[word] if word in _NUMBER_OF else len(WORDS) + crc32(word.encode()) % SPARE


def numbered(words: Iterable[str]) -> dict[int, str]:
    """Of two words with one hash in the same question, the later moves on to the next free spare action."""
    choices: dict[int, str] = {}
    for word in words:
        action = action_of(word)
        while action in choices:
            action = len(WORDS) + (action + 1 - len(WORDS)) % SPARE
        choices[action] = word
    return choices


def next_question(seat: Seat, said: Iterable[str], any_time: bool) -> Question | tuple[Prompt, Values]:
    """What is asked after these words; or the prompt and its answer, if they complete one."""
    prompts = seat.blocking
    if any_time:
        # An agent is never kept waiting, so it has no use for standing orders.
        prompts += [prompt for prompt in seat.standing if not prompt.name.endswith("_order")]
    by_name, words, chosen = {prompt.name: prompt for prompt in prompts}, iter(said), list[str]()
    asking = _answer(by_name)
    try:
        field, open_words = next(asking)
        while (word := open_words[0] if len(open_words) == 1 else next(words, None)) is not None:
            chosen.append(word)
            field, open_words = asking.send(word)
    except StopIteration as complete:
        return by_name[chosen[0]], complete.value
    return Question(chosen[0] if chosen else "", field, numbered(open_words), tuple(chosen))


def _answer(prompts: dict[str, Prompt]) -> _Asking:
    prompt = prompts[(yield "prompt", list(prompts))]
    options = prompt.options()
    while field := options.next:
        options = prompt.options(options.answer | {field.name: (yield from _value(field))})
    return options.answer


def _value(field: Field) -> _Asking:
    match field:
        case OneOf():
            return (yield field.name, list(dict.fromkeys(field.options)))
        case YesNo():
            return (yield field.name, ["yes" if option else "no" for option in field.options]) == "yes"
        case Number():
            numbers = {f"{n:g}": n for n in (field.only or range(int(field.min), int(field.max) + 1))[:_MOST_NUMBERS]}
            return numbers[(yield field.name, list(numbers))]
        case SomeOf():
            return (yield from _several(field.name, Counter(field.options), field.min, field.max))
        case ForceGroup():
            tokens = Counter({f"{at}/{kind}": getattr(f, kind) for at, f in field.available.items() for kind in _KINDS})
            group: Values = {}
            picked: list[str] = yield from _several(field.name, +tokens, field.min, field.max, field.min_elite)
            for token, count in Counter(picked).items():
                place, _, kind = token.rpartition("/")
                group.setdefault(place, {})[kind] = count
            return group
    return field.default()


def _several(name: str, left: Counter[str], least: int, most: int, elites: int = 0) -> _Asking:
    """One at a time until `done`, with any elites that are required first."""
    picked: list[str] = []
    while len(picked) < most:
        open_words = [word for word in +left if len(picked) >= elites or word.endswith("/elite")]
        if (word := (yield name, [DONE] * (len(picked) >= max(least, elites)) + open_words)) == DONE:
            break
        picked.append(word)
        left[word] -= 1
    return picked
