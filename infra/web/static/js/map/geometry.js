// Where things lie on the drawn map.

import { book } from "../book.js";

export const MOBILE = "hidden_mobile_stronghold";
export const territoryOf = (place) => place.split(":")[0];
export const points = (list) => list.map((point) => point.join(",")).join(" ");

export function polar(degrees, radius) {
  const angle = (degrees * Math.PI) / 180;
  return [500 + radius * Math.cos(angle), 500 - radius * Math.sin(angle)].map((n) => Math.round(n * 10) / 10);
}

export const middleOf = (sector) => book.map.sectors[sector].from + 10;

export function wedge(sector, inner, outer) {
  const { from, to } = book.map.sectors[sector];
  const arc = (radius, sweep, end) => `A${radius} ${radius} 0 0 ${sweep} ${polar(end, radius)}`;
  return `M${polar(from, inner)}L${polar(from, outer)}${arc(outer, 0, to)}L${polar(to, inner)}${arc(inner, 1, from)}Z`;
}

/** The outline of a location or a whole territory. Reserves, the Tanks and the mobile stronghold have none. */
export const outline = (place) => (book.map.locations[place] ?? book.map.territories[place])?.points;

export const onMap = (place) => place === MOBILE || Boolean(outline(place));

/** Where a place's pieces stand. The mobile stronghold is drawn off the planet, in a corner. */
export function anchor(place) {
  if (place === MOBILE) return [905, 915];
  const inside = Object.entries(book.map.locations).filter(([id]) => id === place || territoryOf(id) === place);
  return inside.sort(([, a], [, b]) => b.room - a.room)[0]?.[1].anchor;
}

/** Tokens stand above a stronghold's name, which leaves the room below it for forces. */
export function battlements(stronghold) {
  const [x, y] = book.map.territories[stronghold]?.label.at ?? anchor(MOBILE);
  const lines = book.map.territories[stronghold]?.label.lines.length ?? 4;
  return [x, y - 19 - 7 * lines];
}

/** Offsets that keep a few pieces close together and all readable. */
export function cluster(count) {
  const columns = count <= 2 ? count : count <= 4 ? 2 : 3;
  const rows = Math.ceil(count / columns);
  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / columns);
    const inRow = Math.min(columns, count - row * columns);
    // Right to left, so that no piece covers the elite count above its neighbour.
    return [((inRow - 1) / 2 - (index % columns)) * 39, (row - (rows - 1) / 2) * 36 + (rows > 1 ? 11 : 0)];
  });
}
