// What a faction holds through the optional modules, as far as the viewer knows it.

import { call } from "../api.js";
import { button, section } from "../bits.js";
import { book, name } from "../book.js";
import { h, redraw } from "../dom.js";
import { showNote, why } from "../sheet.js";
import { plain } from "../words.js";

export const noteOn = (kind, id) => book.tokens[kind]?.[id] ?? { name: name(id), text: "", rules: [] };
export const skillOf = (view, leader) => view.modules.leader_skills?.skills[leader];

export function holdings(view, faction) {
  const { nexus_cards: nexus, leader_skills, stronghold_cards, discoveries } = view.modules;
  const skilled = Object.keys(leader_skills?.skills ?? {}).filter((id) => view.leaders[id]?.holder === faction);
  const holders = stronghold_cards?.holders ?? {};
  return [
    nexus?.holders.includes(faction) && section("Nexus card", nexusCard(view, faction, nexus.held[faction])),
    chips(
      "Skills",
      skilled.map((leader) => chip("skill", skillOf(view, leader), name(leader))),
    ),
    chips(
      "Stronghold cards",
      Object.keys(holders).flatMap((id) => (holders[id] === faction ? chip("stronghold_card", id) : [])),
    ),
    discoveries?.ornithopter === faction && chips("Discovery", [chip("discovery", "ornithopter")]),
  ];
}

const chips = (title, all) => all.length > 0 && section(title, h("div.chips", all));

function chip(kind, id, whose) {
  const note = noteOn(kind, id);
  return button(h("span", note.name, whose && h("small.muted", whose)), () => showNote(note), { class: "chip" });
}

let nexusUses = null;

function nexusCard(view, holder, card) {
  if (!card) return h("p.muted", "One, face down.");
  if (!nexusUses) {
    nexusUses = [];
    call("/api/nexus-cards").then(
      (uses) => redraw((nexusUses = Object.values(uses))),
      () => (nexusUses = null),
    );
  }
  // Of a card's three panels, one is for its own faction, one for its rivals, and one for a game without it.
  const mode = card === holder ? "cunning" : card in view.factions ? "betrayal" : "secret_ally";
  const uses = nexusUses.filter((use) => use.card === card && use.mode === mode && (view.rules.advanced || !use.advanced));
  return h(
    "div.card.special",
    { "data-nexus-card": card },
    h("b", `${name(card)}: ${plain(mode)}`),
    uses.map((use) => h("p", use.text, " ", why(use.rule, "Rule"))),
  );
}
