// The places that are not printed on the map: homeworlds and discovered sites. They lie in a row below it.

import { badge, button, forcesText, total } from "../bits.js";
import { book, name } from "../book.js";
import { h } from "../dom.js";
import { openSheet, why } from "../sheet.js";
import { MOBILE } from "./geometry.js";

export const placeOf = (view, id) => view.places.find((each) => each.id === id) ?? book.territories[id];
export const isBesideMap = (view, id) => id !== MOBILE && view.places.some((each) => each.id === id);
const worldOf = (view, id) => view.modules.homeworlds?.worlds[id];

/** What is in force at a world or a site, as notes from the manual. */
export function notesOn(view, id) {
  const world = worldOf(view, id);
  const sides = world ? [world.side, world.occupier && "occupied"] : [];
  return [...sides.map((side) => book.tokens.homeworld[`${id}/${side}`]), book.tokens.discovery[id]].filter(Boolean);
}

export function placesBeside(view, picking) {
  const places = view.places.filter(({ id }) => isBesideMap(view, id));
  const tile = (place) => {
    const { id } = place;
    const lit = picking?.open.includes(id);
    const world = worldOf(view, id);
    return button(
      [
        h("b", name(id)),
        h(
          "span.garrisons",
          garrisons(view, id).map(([faction, forces]) => h("span", badge(faction), total(forces))),
          world && h(`span.side-${world.side}`, world.occupier ? "occupied" : world.side),
        ),
      ],
      () => (lit ? picking.pick(id) : showPlace(view, place, picking?.blocked[id])),
      { class: ["place", place.kind, lit && "lit"], "aria-pressed": picking?.chosen.includes(id), "data-place": id },
    );
  };
  return places.length > 0 && h("div.places", { role: "group", "aria-label": "Places off the map" }, places.map(tile));
}

const garrisons = (view, id) =>
  Object.entries(view.factions)
    .map(([faction, { forces, homes }]) => [faction, homes[id] ?? forces[id] ?? {}])
    .filter(([faction, forces]) => total(forces) || id in view.factions[faction].homes);

function showPlace(view, { id, within, native }, bar) {
  const world = worldOf(view, id);
  const inForce = notesOn(view, id);
  const others = Object.values(book.tokens.homeworld).filter(
    (note) => note.id.startsWith(`${id}/`) && !inForce.includes(note),
  );
  const told = (note) =>
    h(
      "p",
      h("b", `${note.name}. `),
      note.text,
      note.rules.map((rule) => why(rule, rule)),
    );
  openSheet(
    name(id),
    h("p.muted", world ? `Homeworld of ${name(native)}.` : `A discovered site in ${name(within)}.`),
    bar && h("p.warning", bar.reason),
    world?.occupier && h("p", `${name(world.occupier)} occupy it.`),
    garrisons(view, id).map(([faction, forces]) => h("p", `${name(faction)}: ${forcesText(forces, faction)}`)),
    inForce.map(told),
    others.length > 0 && [h("h3", "Not in force now"), others.map(told)],
  );
}
