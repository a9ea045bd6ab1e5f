// A finished game on one page, for its players to pass on.

import { badge } from "../bits.js";
import { name } from "../book.js";
import { h, show } from "../dom.js";
import { mapPanel } from "../map/map.js";
import { endingPanel } from "../panels/ending.js";
import { doubling, terms } from "../panels/terms.js";
import { openReview } from "../replay/entry.js";
import { linkFor } from "../replay/sharing.js";
import { box, plainPage } from "./plain.js";

export async function resultPage(signal, game) {
  const { way, reply: table } = await openReview(signal, game, "result");
  const { view, names, title } = table;
  const player = ({ number, faction, bot }) =>
    h(
      "li",
      badge(faction),
      h(
        "span",
        h("b", names[number] ?? `${bot} bot`),
        h("span.muted", ` · ${name(faction)}`, names[number] && bot && ", finished by a bot"),
      ),
      view.winners.includes(faction) && h("b.clock", "Won"),
    );
  document.title = `${title || "A game of Dune"} · kanly`;
  show(() =>
    plainPage(
      h("div.hero", h("h1", title || "A game of Dune"), h("p", `It ended on turn ${view.turn}.`)),
      endingPanel(view, h("a.button.primary", { href: `#/replay/${game}` }, "Watch the replay")),
      box("Players", h("ul.chairs", view.chairs.map(player)), doubling(table), terms(table)),
      box("Arrakis at the end", h("div.final-map", mapPanel(view, null))),
      box("Share this page", linkFor({ game, way, view }, "Link to this page", "result")),
    ),
  );
}
