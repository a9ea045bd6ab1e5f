// What everyone knows: each faction's public state, and the piles and tokens on the table.

import { badge, button, facts, forcesText, section, strength, total } from "../bits.js";
import { book, name } from "../book.js";
import { h } from "../dom.js";
import { territoryOf } from "../map/geometry.js";
import { placeOf } from "../map/places.js";
import { showFaction, showNote } from "../sheet.js";
import { capital, counted, listed, plain, word } from "../words.js";
import { holdings } from "./holdings.js";
import { rulesInWords } from "./terms.js";

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** `playerOf(faction)` names who sits there, except at the seat that is `mine`. */
export function seatsPanel(view, playerOf, mine = view.seat) {
  const order = view.storm_order.length ? view.storm_order : Object.keys(view.factions);
  return section(
    "Factions, in storm order",
    h(
      "ul.seats",
      order.map((faction) => h("li", seat(view, faction, faction === mine ? "you" : playerOf(faction)))),
    ),
  );
}

function seat(view, faction, player) {
  const state = view.factions[faction];
  const held = [...new Set(Object.keys(state.forces).map(territoryOf))].filter(
    (id) => (book.territories[id]?.kind === "stronghold" || placeOf(view, id).stronghold) && !(id in state.advisors),
  );
  const awaited = view.waiting_for.includes(faction);
  const numbers = [
    `${sum(Object.values(state.forces).map(total))} on map`,
    `${total(state.reserves)} reserve`,
    total(state.tanks) > 0 && `${total(state.tanks)} dead`,
    state.spice != null && `${state.spice} spice`,
    state.cards != null && counted(state.cards, "card"),
  ];
  return button(
    [
      badge(faction),
      h("span.seat-name", h("b", name(faction)), h("span.muted", player)),
      h(
        "span.seat-marks",
        awaited && h("span.thinking", { title: "The table is waiting for them" }, "to act"),
        state.ally &&
          h(
            "span.ally",
            { title: `Allied with ${name(state.ally)}` },
            "+",
            badge(state.ally),
            h("span.unseen", `allied with ${name(state.ally)}`),
          ),
        held.length > 0 &&
          h(
            "span.holds",
            { title: `In ${listed(held.map(name))}` },
            `♜${held.length}`,
            h("span.unseen", " strongholds"),
          ),
      ),
      h(
        "span.seat-numbers",
        numbers.filter(Boolean).map((each, n) => [n > 0 && " ", h("span", each)]),
      ),
    ],
    () => showFaction(faction, view.rules.advanced, details(view, faction)),
    { class: ["seat", awaited && "awaited", faction === view.seat && "mine"], "data-seat": faction },
  );
}

function details(view, faction) {
  const state = view.factions[faction];
  const stack = ([place, forces]) =>
    h(
      "div",
      `${name(place)}: ${forcesText(forces, faction)}${territoryOf(place) in state.advisors ? " (advisors)" : ""}`,
    );
  const waiting = sum(Object.values(state.waiting_spice));
  const effects = view.effects.filter((each) => each.faction === faction);
  return [
    facts([
      ["On the map", Object.keys(state.forces).length ? Object.entries(state.forces).map(stack) : "Nothing"],
      ["Reserves", forcesText(state.reserves, faction)],
      ["In the Tanks", forcesText(state.tanks, faction)],
      ["Ally", state.ally ? name(state.ally) : "None"],
      ["Hand limit", state.hand_limit],
      waiting > 0 && ["Spice to collect", waiting],
      state.revealed_traitors.length > 0 && ["Traitors revealed", listed(state.revealed_traitors.map(name))],
      state.tech_tokens.length > 0 && ["Tech tokens", listed(state.tech_tokens.map((id) => book.tokens.tech[id].name))],
      state.secret_captives > 0 && ["Leaders captured unnamed", state.secret_captives],
      state.secret_deaths > 0 && ["Leaders executed unnamed", state.secret_deaths],
      effects.length > 0 && ["In force", listed(effects.map((each) => plain(each.effect)))],
    ]),
    holdings(view, faction),
    h("h3", "Leaders"),
    leaders(view, faction),
  ];
}

export function leaders(view, faction) {
  const belongs = ([id, leader]) =>
    leader.holder === faction || (book.leaders[id].faction === faction && leader.holder);
  const row = ([id, leader]) => {
    const away = leader.holder !== faction && `with ${name(leader.holder)}`;
    const remark = leader.dead
      ? "in the Tanks"
      : away ||
        (leader.captive && "captive") ||
        (leader.fought_in && `fought in ${name(leader.fought_in)}`) ||
        (leader.ghola && "ghola");
    return h(
      "li",
      { class: (leader.dead || away) && "gone" },
      strength(id),
      h("span", name(id)),
      remark && h("span.muted", remark),
    );
  };
  const strongestFirst = ([a], [b]) => book.leaders[b].strength - book.leaders[a].strength;
  return h("ul.leaders", Object.entries(view.leaders).filter(belongs).sort(strongestFirst).map(row));
}

export const tokenChip = (kind, id, where) =>
  button(
    kind === "ambassador"
      ? [badge(id), name(id)]
      : h("span", book.tokens[kind][id].name, where in book.territories && h("small.muted", `in ${name(where)}`)),
    () => showNote(book.tokens[kind][id]),
    { class: "chip" },
  );

export function ambassadorsIn(view, zone, label) {
  const tokens = Object.keys(view.ambassadors).filter((token) => view.ambassadors[token] === zone);
  return (
    tokens.length > 0 &&
    section(
      label,
      h(
        "div.chips",
        tokens.map((token) => tokenChip("ambassador", token)),
      ),
    )
  );
}

export function commonsPanel(view) {
  const pile = (id, label) =>
    view.piles[id]?.size > 0 && [
      label,
      [counted(view.piles[id].size, "card"), view.piles[id].top && `, ${name(view.piles[id].top)} on top`],
    ];
  const promise = (each) =>
    h("li", `${name(each.faction)}: “${word(each.question)}” (${name(each.subject)}) ${each.answer ? "Yes" : "No"}.`);
  return [
    facts([
      ["Rules", rulesInWords(view.rules, [...view.rules.modules, ...view.rules.house_rules])],
      pile("deck", "Treachery deck"),
      pile("row", "Auction row"),
      pile("discard", "Discards"),
      pile("cache", "Richese cache"),
      pile("nexus_deck", "Nexus deck"),
      view.modules.nexus_cards?.discards.length > 0 && [
        "Nexus discards",
        listed(view.modules.nexus_cards.discards.map(name)),
      ],
      pile("spice_deck", "Spice deck"),
      pile("spice_a", "Spice discards"),
      pile("spice_b", "Second spice discards"),
      Object.keys(view.worm_targets).length > 0 && [
        "A worm would strike",
        listed(Object.values(view.worm_targets).map(name)),
      ],
      view.terror && [
        "Terror tokens",
        `${view.terror.in_supply} in supply${Object.keys(view.terror.revealed)
          .map((id) => `, ${plain(id)} revealed`)
          .join("")}`,
      ],
      view.last_no_field != null && ["Last No-Field", view.last_no_field],
      view.inflation && ["Inflation", capital(view.inflation)],
      view.marks.length > 0 && ["This game is", listed(view.marks)],
    ]),
    view.promises.length > 0 && section("Truthtrance promises", h("ul", view.promises.map(promise))),
    ambassadorsIn(view, "supply", "Ambassadors in supply"),
    ambassadorsIn(view, "used", "Ambassadors used"),
    ambassadorsIn(view, "pool", "Ambassadors undrawn"),
    Object.entries(view.pile_order ?? {}).map(
      ([id, cards]) =>
        cards.length > 0 &&
        h("details", h("summary", `${word(id)}, from the top`), h("p.muted", cards.map(name).join(", "))),
    ),
  ];
}
