// The auction or the battle that is going on.

import { facts, factionTag, forcesText, spice, strength } from "../bits.js";
import { name } from "../book.js";
import { h } from "../dom.js";
import { territoryOf } from "../map/geometry.js";
import { counted, figure, listed, plain, word } from "../words.js";
import { noteOn, skillOf } from "./holdings.js";
import { card } from "./shield.js";

export const contestPanel = (view) => (view.battle ? battle(view, view.battle) : view.lot && auction(view, view.lot));

function auction(view, lot) {
  const left = lot.source === "row" && `${counted(view.piles.row.size, "card")} in the row`;
  return h(
    "section.contest",
    h("div.spread", h("h3", lot.style === "normal" ? "Auction" : `${word(lot.style)} auction`), h("span.muted", left)),
    lot.seller && h("p", factionTag(lot.seller), ` sell it from their ${lot.source === "cache" ? "cache" : "hand"}.`),
    lot.claim && h("div", h("p.muted", "They say, and may be lying:"), h("blockquote", lot.claim)),
    lot.card && h("ul.hand", card(lot.card)),
    h(
      "p.high-bid",
      lot.high_bidder
        ? [factionTag(lot.high_bidder), " bid ", spice(lot.high_bid)]
        : lot.card
          ? "No bid yet."
          : "A face-down card. No bid yet.",
    ),
    lot.sealed.length > 0 && h("p.muted", `Sealed: ${listed(lot.sealed.map(name))}`),
  );
}

function battle(view, fight) {
  return h(
    "section.contest",
    h("h3", `Battle in ${name(fight.territory)}`),
    h(
      "div.sides",
      fight.sides.map((each) => side(view, fight, each)),
    ),
  );
}

/** What a faction has in a territory, all sectors together. */
function forcesIn(view, faction, territory) {
  const sum = {};
  const { forces: abroad, homes } = view.factions[faction];
  for (const [place, forces] of Object.entries({ ...abroad, ...homes }))
    for (const [kind, count] of Object.entries(forces))
      if (territoryOf(place) === territory) sum[kind] = (sum[kind] ?? 0) + count;
  return forcesText(sum, faction);
}

function side(view, fight, { lead, members, voice, foreseen, sealed, plan }) {
  return h(
    "div.side",
    { class: fight.winner === lead && "winner" },
    members.map((faction) =>
      h("div", factionTag(faction), !fight.revealed && h("p", `${forcesIn(view, faction, fight.territory)} here`)),
    ),
    !fight.revealed && h("p.muted", sealed ? "Plan sealed" : "Planning", fight.wins_ties === lead && " · wins ties"),
    voice && h("p.warning", `The Voice: must ${voice[0] ? "" : "not "}play ${name(voice[1])}`),
    Object.entries(foreseen).map(([element, value]) =>
      h("p", `${plain(element)} foreseen`, value != null && `: ${name(value)}`),
    ),
    Object.entries(view.modules.leader_skills?.stances ?? {})
      .filter(([leader]) => view.leaders[leader]?.holder === lead)
      .map(([leader, stance]) => h("p", `${noteOn("skill", skillOf(view, leader)).name} (${name(leader)}): ${stance}`)),
    plan && planFacts(plan),
    fight.winner === lead && h("b", "Won"),
  );
}

export const planFacts = (plan) =>
  facts([
    [
      "Leader",
      plan.leader
        ? [strength(plan.leader), name(plan.leader), plan.kwisatz_haderach && " with the Kwisatz Haderach"]
        : "None",
    ],
    plan.dial != null && ["Dial", [figure(plan.dial), plan.spice > 0 && [", with ", spice(plan.spice)]]],
    plan.stake > 0 && ["Staked", spice(plan.stake)],
    ["Weapon", plan.weapon ? name(plan.weapon) : "None"],
    ["Defense", plan.defense ? name(plan.defense) : "None"],
  ]);
