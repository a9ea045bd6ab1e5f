"""What readers are told of tech tokens."""

from __future__ import annotations

from kanly.domain.components.names import name
from kanly.domain.position import Position
from kanly.projections.declare import EFFECTS, LOTS, TOKENS, Tokens, describe, tell

tell("tech_token_taken", "{faction} take the {token} token.")

LOTS.add(tech_tokens="the tech tokens")
EFFECTS.add(tech_token_triggered="The {detail} token will pay at the end of this phase.")
TOKENS.add(tech_tokens=Tokens(lambda p: {token: f"with {name(holder)}" for token, holder in p.tech_tokens.items()}))
describe(Position, tech_tokens=lambda k: [(name(token), name(holder)) for token, holder in k.value.items()])
