// The end of the game: who won, why, and who held which strongholds.

import { facts, factionTag } from "../bits.js";
import { name } from "../book.js";
import { h } from "../dom.js";

export function endingPanel({ winners, seat, ending }, ...rest) {
  const holders = ([stronghold, factions]) => [
    name(stronghold),
    factions.length ? h("span.options", factions.map(factionTag)) : h("span.muted", "Nobody"),
  ];
  const [predicted, turn] = ending.prediction ?? [];
  const [headline, ...reasons] = ending.text.split(/(?<=\.)(?= )/);
  return h(
    "section.decision.ending",
    h("h3.eyebrow", winners.includes(seat) ? "Game over: you have won" : "Game over"),
    h("h2", { id: "question", tabindex: -1, "aria-live": "polite" }, headline),
    h("p", reasons),
    facts([
      ...Object.entries(ending.strongholds).map(holders),
      predicted && ["The prediction", `${name(predicted)}, on turn ${turn}`],
    ]),
    rest.length > 0 && h("div.options", rest),
  );
}
