// One table in a list of them.

import { badge } from "../bits.js";
import { name } from "../book.js";
import { h } from "../dom.js";
import { timeLeft } from "../times.js";
import { listed, PHASES, plain } from "../words.js";

function state({ status, turn, phase, chairs, winners, waiting_for, your_turn }, who) {
  if (status === "lobby") return `Gathering, ${chairs.length} seated`;
  if (status === "finished") return winners.length ? `Won by ${listed(winners.map(who))}` : "Finished";
  if (status !== "running") return plain(status);
  const awaited = !your_turn && waiting_for.length > 0 ? `, waiting for ${listed(waiting_for.map(who))}` : "";
  return (turn ? `Turn ${turn}, ${PHASES[phase]}` : "Setup") + awaited;
}

/** Without an `href` the row leads nowhere. */
export function tableRow(listing, link, ...more) {
  const { chairs, names = {}, faction, title, league_name, your_turn, deadline, created_at } = listing;
  const who = (id) => names[chairs.find((chair) => chair.faction === id)?.number] ?? name(id);
  const mineFirst = chairs.toSorted((a, b) => (b.faction === faction) - (a.faction === faction));
  const bots = chairs.filter((chair) => chair.bot && !names[chair.number]).length;
  const company = [...Object.values(names), bots > 0 && `${bots} bot${bots > 1 ? "s" : ""}`].filter(Boolean);
  return h(
    link?.href ? "a.button.listing" : "div.listing",
    { ...link, class: your_turn && "waits" },
    h(
      "span.spread",
      h(
        "b",
        title || `Table of ${new Date(created_at).toLocaleDateString()}`,
        league_name && h("span.tag", league_name),
      ),
      h(
        "span.options",
        mineFirst.map((chair) => badge(chair.faction)),
      ),
    ),
    h(
      "span",
      your_turn && h("b.clock", "Your move · "),
      state(listing, who),
      deadline && h("span.clock", ` · ${timeLeft(deadline)}`),
    ),
    h("span.muted", listed(company)),
    more,
  );
}

export const tableList = (rows) =>
  h(
    "ul.games",
    rows.map((row) => h("li", row)),
  );
