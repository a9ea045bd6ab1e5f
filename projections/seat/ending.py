"""Why a game ended as it did."""

from __future__ import annotations

from kanly.domain.components.ids import FactionId, TerritoryId
from kanly.domain.components.names import name
from kanly.domain.position import Position, Victory
from kanly.domain.rules.phases.mentat_pause import holders
from kanly.domain.rules.pieces.territories import strongholds_on_map
from kanly.projections.declare import WINS
from kanly.projections.narration import sentence
from kanly.projections.seat.view_types import EndingView
from kanly.projections.words import listed

JUDGE, PREDICTION = "judge", "prediction"


def ending(p: Position, victory: Victory) -> EndingView:
    held = {each: list[FactionId]() for each in strongholds_on_map(p)} | holders(p)
    winners = victory.winners
    prediction = p.factions[winners[0]].prediction if victory.by == PREDICTION else None
    if victory.by == JUDGE:
        text = [f"The judge ended the game, won by {listed(map(name, winners), 'nobody')}."]
    else:
        text = [sentence({"type": "game_won", "winners": winners, "by": victory.by})]
        text += [f"They foretold that {name(prediction[0])} would win on turn {prediction[1]}."] if prediction else []
        text += [WINS[victory.by].why, *(_holdings(faction, held) for faction in winners)]
        text += [_holdings(prediction[0], held)] if prediction else []
    return EndingView(victory.by, " ".join(filter(None, text)), held, prediction)


def _holdings(faction: str, held: dict[TerritoryId, list[FactionId]]) -> str:
    own = [name(stronghold) for stronghold, there in held.items() if faction in there]
    return f"{name(faction)} hold {listed(own)}." if own else ""
