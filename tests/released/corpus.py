"""What each released format keeps in its folder, and how today's code is compared with it."""

import json
import lzma
from hashlib import sha256
from pathlib import Path
from uuid import UUID

import msgspec

from kanly.domain.catalogue import EVENTS, FILES, FRAMES
from kanly.domain.commands import Command
from kanly.domain.engine.hooks import Moment
from kanly.domain.game import Game
from kanly.domain.position import Position
from kanly.domain.steps import Body, Step, canonical

HERE = Path(__file__).parent
FOLDERS = sorted(HERE.glob("format_*"))


def schema():
    """All that a stored step depends on: each type's fields, each frame's stages, and each moment's cursors."""
    _, types = msgspec.json.schema_components([Body, Command, Position, *EVENTS.values(), *FRAMES.values()])
    for shape in types.values():
        shape.pop("description", None)
        shape.pop("title", None)
    moments = {name: each for file in FILES.values() for name, each in vars(file).items() if isinstance(each, Moment)}
    return {
        "types": json.loads(json.dumps(types)),
        "stages": {name: list(kind.stages) for name, kind in FRAMES.items()},
        "moments": {name: [provider.name for provider in moment.providers] for name, moment in moments.items()},
    }


def incompatibilities(released, today):
    """Changes that a released step might not survive. New types, stages, reactions and optional fields are safe."""
    for part in ("stages", "moments"):
        for name, names in released[part].items():
            if [each for each in today[part].get(name, ()) if each in names] != names:
                yield f"{part} of {name} were removed, renamed or reordered"
    for name, old in released["types"].items():
        new = today["types"].get(name)
        if new is None:
            yield f"{name} is gone"
            continue
        for field in set(new.get("required", ())) - set(old.get("required", ())):
            yield f"{name}.{field} is newly required"
        for field, shape in old["properties"].items():
            now = new["properties"].get(field)
            if now and field in old.get("required", ()):
                # Every released step has it, so a default that it gains changes none of them.
                now = {key: each for key, each in now.items() if key != "default"}
            if not _still_takes(shape, now):
                yield f"{name}.{field} was changed or removed"


def _still_takes(old, new):
    """A union may gain members. Anything else, defaults included, must stay as it was."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return old == new
    if "anyOf" in old and "anyOf" in new:
        return all(member in new["anyOf"] for member in old["anyOf"]) and old.get("default") == new.get("default")
    return old.keys() == new.keys() and all(_still_takes(old[key], new[key]) for key in old)


def outcome(game):
    """What a game folds to, in terms that outlast changes to the code's own shapes."""
    p = game.position
    table = {
        "turn": [p.turn, p.phase, p.storm, p.spice, p.piles, p.ambassadors, p.terror, p.tech_tokens, p.no_field],
        "seats": {
            faction: [each.spice, each.hand, each.traitors, each.ally, each.forces, each.reserves, each.tanks]
            for faction, each in p.factions.items()
        },
        "leaders": {leader: [each.keeper, each.captor, each.dead] for leader, each in p.leaders.items()},
    }
    return {
        "status": game.record.status,
        "steps": game.version,
        "awaited": [[prompt.faction, prompt.id] for prompt in game.awaited()],
        "winners": list(p.victory.winners) if p.victory else [],
        "table": sha256(canonical(table)).hexdigest()[:16],
    }


def stopped_games(folder):
    """Running games, each as its stored steps and what it folded to at the release."""
    for line in lzma.decompress((folder / "stopped.jsonl.xz").read_bytes()).splitlines():
        entry = json.loads(line)
        steps = [Step.from_line(UUID(entry["game"]), n, each.encode()) for n, each in enumerate(entry["steps"], 1)]
        yield Game.replay(None, steps), entry["outcome"]


def resting_places(game):
    return {(frame.kind_name(), frame.stage, frame.reacted) for frame in game.position.stack}
