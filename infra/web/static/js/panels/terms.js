// What a table is played by, as a guest reads it before sitting down.

import { facts } from "../bits.js";
import { book } from "../book.js";
import { h } from "../dom.js";
import { duration } from "../times.js";
import { counted, listed } from "../words.js";

export const DECKS = {
  ixians_tleilaxu: "Ixians & Tleilaxu cards",
  choam_richese: "CHOAM & Richese cards",
  ecaz_moritani: "Ecaz & Moritani cards",
};

const explained = (ids) =>
  ids.map((id) => h("p", h("b", `${book.modules[id].name}. `), h("span.muted", book.modules[id].summary)));

export function terms({ view: { rules }, league, league_name }) {
  const extras = [...rules.decks.map((id) => DECKS[id]), rules.tech_tokens && "tech tokens"].filter(Boolean);
  return facts([
    league && ["League", h("a", { href: `#/league/${league}` }, league_name)],
    [
      "Rules",
      `${rules.advanced ? "Advanced" : "Basic"}, ${counted(rules.turn_limit, "turn")}` +
        (extras.length ? `, with ${listed(extras)}` : ""),
    ],
    rules.modules.length > 0 && ["Modules", explained(rules.modules)],
    rules.house_rules.length > 0 && ["House rules", explained(rules.house_rules)],
    ["Clock", clocks(rules)],
    rules.strict_windows && ["Windows", "Every seat is asked in every one"],
    ["Spectators", rules.watchers === "anyone" ? "Anyone with the link" : "None"],
  ]);
}

function clocks({ decision_seconds, window_seconds }) {
  const parts = [
    decision_seconds && `${duration(decision_seconds)} for a decision`,
    window_seconds && `${duration(window_seconds)} for a response`,
  ];
  return listed(parts.filter(Boolean)) || "None";
}

/** Whoever holds two chairs sees two hands, and the others should know. */
export function doubling({ doubled, people }) {
  const names = new Set(doubled.map((chair) => people[chair].name));
  return [...names].map((each) => h("p.warning", `${each} holds more than one chair at this table.`));
}
