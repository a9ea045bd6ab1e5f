"""What readers are told of the Bene Gesserit."""

from __future__ import annotations

from kanly.projections.declare import DECLINED, FORGONE, SOURCES, WINS, Win, tell
from kanly.projections.phrases import either, if_seen

tell(
    "voice_used",
    either("must", "The Voice: {faction} must play {card}.", "The Voice: {faction} must not play {card}."),
    mentions=("card",),
)
tell(
    "flipped",
    either("advisors", "{faction} in {territory} become advisors.", "{faction} in {territory} become fighters."),
)
tell(
    "prediction_made",
    if_seen("winner", "{faction} predict that {winner} will win on turn {turn}.", "{faction} make their prediction."),
    reveals=False,
)

SOURCES.add(accompaniment="to accompany the shipment")
DECLINED.add(declare_battle="leave their advisors as they are")
FORGONE.add(accompany="send no free force")
WINS.add(prediction=Win("by their prediction", "It came true, so the victory is theirs alone."))


tell("voice_lifted", "{faction} are free of the Voice.")
