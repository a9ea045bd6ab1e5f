// Small pieces that several panels share.

import { book, name } from "./book.js";
import { h } from "./dom.js";
import { MONOGRAMS } from "./words.js";

/** A faction's disc. The letters tell factions apart where colour does not. */
export const badge = (faction) => h(`span.badge.f-${faction}`, { "aria-hidden": true }, MONOGRAMS[faction] ?? "?");
export const factionTag = (faction) => h("span.faction-tag", badge(faction), name(faction));
export const spice = (amount) => h("span.spice", amount, h("span.unit", " spice"));
export const total = (forces) => (forces.ordinary ?? 0) + (forces.elite ?? 0) + (forces.no_field ?? 0);
export const eliteName = (faction) => book.factions[faction]?.elite ?? "Elite";
export const strength = (leader) => h("span.strength", { title: "Strength" }, book.leaders[leader]?.strength ?? 0);

export function forcesText(forces, faction) {
  const parts = [
    forces.ordinary && String(forces.ordinary),
    forces.elite && `${forces.elite} ${eliteName(faction)}`,
    forces.no_field && "a No-Field",
  ];
  return parts.filter(Boolean).join(" + ") || "0";
}

export const button = (label, onclick, props = {}) => h("button", { type: "button", onclick, ...props }, label);

/** A button that sends a command. The second click of a double click would land on the next question. */
export const sender = (label, send, props = {}) => button(label, (event) => event.detail < 2 && send(), props);

export const dismiss = (act) => button("×", act, { class: "dismiss", "aria-label": "Dismiss", title: "Dismiss" });

export const section = (title, ...children) => h("section.block", h("h3", title), children);

/** Rows of [term, value]; a row that is false is left out. */
export const facts = (rows) =>
  h(
    "dl.facts",
    rows.filter(Boolean).map(([term, value]) => [h("dt", term), h("dd", value)]),
  );

export function select(options, value, choose, props = {}) {
  const onchange = (event) => choose(event.target.value);
  return h(
    "select",
    { value, onchange, ...props },
    options.map(([id, label]) => h("option", { value: id }, label)),
  );
}

export const labelled = (label, control) => h("label.labelled", h("span", label), control);
