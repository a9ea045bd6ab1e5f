// Everything that stands on the map, each piece with the words that describe it.

import { forcesText, total } from "../bits.js";
import { book, name } from "../book.js";
import { h } from "../dom.js";
import { MONOGRAMS, plain } from "../words.js";
import { anchor, battlements, cluster, middleOf, MOBILE, onMap, polar, territoryOf, wedge } from "./geometry.js";

/** A list of {place, text, shapes, kind, token}. */
export function piecesOf(view, arrivals) {
  const isNew = (faction, place) => arrivals.some((each) => each.faction === faction && each.to === place);
  const terrorKnown = (view.me ?? view.everyone?.moritani)?.terror ?? {};
  const terrorAt = (place) => Object.keys(terrorKnown).filter((token) => terrorKnown[token] === place);
  const placed = (view.terror?.placed ?? []).toSorted();
  const { spots = [], types, ...known } = view.modules.discoveries ?? {};
  // A token at a site stands where the site lies.
  const standing = (place) => (onMap(place) ? place : view.places.find((each) => each.id === place)?.within);
  return [
    ...Object.entries(view.spice).map(([place, amount]) => spice(place, amount)),
    ...Object.entries(view.factions).flatMap(([faction, state]) =>
      Object.entries(state.forces).map(([place, group]) =>
        forces(place, faction, group, territoryOf(place) in state.advisors, isNew(faction, place)),
      ),
    ),
    ...Object.entries(view.ambassadors)
      .filter(([, zone]) => standing(zone))
      .map(([token, place]) => ambassador(standing(place), token)),
    ...placed.map((place, n) => terror(standing(place), terrorAt(place)[n - placed.indexOf(place)])),
    ...spots.map((spot) => discovery(spot, types[spot], known[types[spot]][spot])),
    ...view.places.filter(({ kind }) => kind === "site").map(site),
    view.aftermath && sign(view.aftermath, "aftermath", "☢", "Atomics Aftermath"),
    view.shield_wall_destroyed && sign("shield_wall", "aftermath", "✕", "The Shield Wall is destroyed"),
    view.mobile_stronghold && tower(view.mobile_stronghold),
  ].filter((piece) => piece?.place && onMap(piece.place));
}

export function drawPieces(pieces) {
  const huddles = new Map();
  for (const piece of pieces) {
    const spot = (piece.token && !piece.place.includes(":") ? battlements : anchor)(piece.place).join(" ");
    huddles.set(spot, [...(huddles.get(spot) ?? []), piece]);
  }
  return [...huddles].map(([spot, here]) => {
    const offsets = cluster(here.length);
    const size = here[0].token || here.length > 2 ? 0.86 : 1;
    const drawn = here.map((piece, index) =>
      h(`g.piece.${piece.kind}`, { transform: `translate(${offsets[index]})`, "data-at": piece.place }, piece.shapes),
    );
    return h("g", { transform: `translate(${spot}) scale(${size})` }, h("g.huddle", drawn));
  });
}

function forces(place, faction, group, advisors, isNew) {
  const count = total(group) - (group.no_field ?? 0);
  return {
    place,
    kind: `forces.f-${faction}${advisors ? ".advisors" : ""}`,
    text: `${name(faction)}: ${forcesText(group, faction)}${advisors ? " (advisors)" : ""}`,
    shapes: [
      isNew && h("circle.halo", { r: 25 }),
      h("circle.body", { r: 20 }),
      h("text.monogram", { y: -5 }, MONOGRAMS[faction]),
      h("text.count", { y: 13 }, group.no_field ? `${count || ""}?` : count),
      group.elite && [
        h("rect.elite", { x: -8, y: -32, width: 28, height: 17, rx: 8 }),
        h("text.elite-count", { x: 6, y: -19 }, `★${group.elite}`),
      ],
    ],
  };
}

const spice = (place, amount) => ({
  place,
  kind: "spice-heap",
  text: `${amount} spice`,
  shapes: [h("polygon.body", { points: "0,-19 17,-9 17,9 0,19 -17,9 -17,-9" }), h("text.count", { y: 6 }, amount)],
});

const ambassador = (place, token) => ({
  place,
  token: true,
  kind: `ambassador.f-${token}`,
  text: `${book.tokens.ambassador[token].name}. ${book.tokens.ambassador[token].text}`,
  shapes: [h("polygon.body", { points: "0,-21 21,0 0,21 -21,0" }), h("text.monogram", { y: 5 }, MONOGRAMS[token])],
});

const terror = (place, token) => ({
  place,
  token: true,
  kind: "terror",
  text: token ? `Terror token: ${book.tokens.terror[token].name}` : "A face-down Terror token",
  shapes: [h("polygon.body", { points: "0,-19 19,15 -19,15" }), h("text.count", { y: 11 }, "!")],
});

const discovery = (place, type, face) => ({
  place,
  kind: `discovery.${type}`,
  text: face
    ? `Face down: ${book.tokens.discovery[face].name}. ${book.tokens.discovery[face].text}`
    : `A face-down ${plain(type)} token`,
  shapes: [h("rect.body", { x: -15, y: -15, width: 30, height: 30, rx: 6 }), h("text.count", { y: 7 }, "?")],
});

const site = ({ id, within }) => ({
  place: within,
  kind: "site",
  text: `${name(id)} is here. Its forces are shown below the map.`,
  shapes: [h("path.body", { d: "M-17 16V-4L0-19L17-4V16Z" }), h("text.monogram", { y: 10 }, name(id).slice(0, 3))],
});

const tower = (place) => ({
  place,
  kind: "tower.f-ixians",
  text: "The Hidden Mobile Stronghold points here",
  shapes: [h("path.body", { d: "M-16 17V-17h8v7h4v-7h8v7h4v-7h8V17Z" }), h("text.monogram", { y: 9 }, "HMS")],
});

const sign = (place, kind, glyph, text) => ({
  place,
  kind,
  text,
  shapes: [h("circle.body", { r: 16 }), h("text.count", { y: 6 }, glyph)],
});

export function storm(view) {
  if (!book.map.sectors[view.storm]) return null;
  const angle = middleOf(view.storm);
  const upright = angle < 180 ? 90 - angle : 270 - angle;
  return h(
    "g.storm.untouchable",
    h("path.cloud", { d: wedge(view.storm, 92, 455) }),
    h("path.front", { d: wedge(view.storm, 455, 486) }),
    h(
      "text",
      { transform: `translate(${polar(angle, 470)}) rotate(${upright})`, y: 5 },
      angle < 180 ? `◂ STORM ${view.storm}` : `STORM ${view.storm} ▸`,
    ),
  );
}

/** Each faction's player circle on the rim, which sets the order of play. */
export const circles = (view) =>
  Object.entries(view.factions).map(([faction, { circle }]) =>
    h(
      `g.piece.circle.f-${faction}`,
      { transform: `translate(${polar(middleOf(circle), circle === view.storm ? 497 : 476)})` },
      h("circle.body", { r: 15 }),
      h("text.monogram", { y: 5 }, MONOGRAMS[faction]),
    ),
  );

export function mobileInset(view) {
  if (!view.factions.ixians) return null;
  const [x, y] = anchor(MOBILE);
  return h(
    "g",
    h("circle.land.stronghold", { cx: x, cy: y, r: 62, "data-territory": MOBILE }),
    h("text.numeral", { x, y: y + 80 }, "Mobile Stronghold"),
  );
}
