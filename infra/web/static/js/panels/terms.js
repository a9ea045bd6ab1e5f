// What a table is played by, as a guest reads it before sitting down.

import { call } from "../api.js";
import { facts } from "../bits.js";
import { book } from "../book.js";
import { h } from "../dom.js";
import { counted, listed } from "../words.js";
import { clocksInWords } from "./clocks.js";

export const DECKS = {
  ixians_tleilaxu: "Ixians & Tleilaxu cards",
  choam_richese: "CHOAM & Richese cards",
  ecaz_moritani: "Ecaz & Moritani cards",
};

const explained = (ids) =>
  ids.map((id) => h("p", h("b", `${book.modules[id].name}. `), h("span.muted", book.modules[id].summary)));

/** A table's view together with its procedure, as `terms` needs them. */
export async function readTerms(path, token) {
  const [table, procedure] = await Promise.all([call(path, { token }), call(`${path}/procedure`, { token })]);
  return { ...table, procedure };
}

/** Modules and house rules are named only if they are among `more`. */
export function rulesInWords(rules, more = []) {
  const extras = [
    ...rules.decks.map((id) => DECKS[id]),
    ...(rules.tech_tokens ? ["tech tokens"] : []),
    ...more.map((id) => book.modules[id].name),
  ];
  const game = `${rules.advanced ? "Advanced" : "Basic"}, ${counted(rules.turn_limit, "turn")}`;
  return extras.length ? `${game}, with ${listed(extras)}` : game;
}

export function terms({ view: { rules }, procedure, league, league_name }) {
  return facts([
    league && ["League", h("a", { href: `#/league/${league}` }, league_name)],
    ["Rules", rulesInWords(rules)],
    rules.modules.length > 0 && ["Modules", explained(rules.modules)],
    rules.house_rules.length > 0 && ["House rules", explained(rules.house_rules)],
    procedure && ["Clocks", clocksInWords(procedure.clocks)],
    procedure?.absent_after > 0 && [
      "Absence",
      `A bot takes over after ${counted(procedure.absent_after, "time-out")} in a row`,
    ],
    procedure && ["Take-backs", procedure.take_backs ? "Allowed, by consent if anything has happened since" : "None"],
    rules.strict_windows && ["Windows", "Every seat is asked in every one"],
    ["Spectators", rules.watchers === "anyone" ? "Anyone with the link" : "None"],
  ]);
}

/** Whoever holds two chairs sees two hands, and the others should know. */
export function doubling({ doubled, people }) {
  const names = new Set(doubled.map((chair) => people[chair].name));
  return [...names].map((each) => h("p.warning", `${each} holds more than one chair at this table.`));
}
