// The planet itself, which never changes: drawn once.

import { book } from "../book.js";
import { h } from "../dom.js";
import { anchor, middleOf, points, polar } from "./geometry.js";

let layers;

export function terrain() {
  return (layers ??= { ground: ground(), names: names() });
}

const kindOf = (id) => book.territories[id].kind;

function ground() {
  const territories = Object.entries(book.map.territories);
  const sectors = Object.entries(book.map.sectors);
  const shape = ([id, each], index) =>
    h(`polygon.land.${kindOf(id)}.shade-${index % 4}`, { points: points(each.points), "data-territory": id });
  const numeral = ([sector]) => {
    const [x, y] = polar(middleOf(sector) - 6, 469);
    return h("text.numeral", { x, y: y + 5 }, sector);
  };
  return h(
    "g",
    h(
      "defs",
      h("radialGradient", { id: "dusk" }, h("stop.dusk-in", { offset: "55%" }), h("stop.dusk-out", { offset: "100%" })),
      h(
        "pattern",
        { id: "gale", width: 11, height: 11, patternUnits: "userSpaceOnUse", patternTransform: "rotate(35)" },
        h("rect.gale", { width: 11, height: 11 }),
        h("rect.gust", { width: 3.5, height: 11 }),
      ),
      ["tip", "track"].map((id) =>
        h(
          "marker",
          { id, viewBox: "0 0 10 10", refX: 6, refY: 5, markerWidth: 3.6, markerHeight: 3.6, orient: "auto" },
          h(`path.${id}`, { d: "M0 0L10 5L0 10Z" }),
        ),
      ),
    ),
    h("circle.rim", { cx: 500, cy: 500, r: 484 }),
    territories.map(shape),
    sectors.map(([, each]) =>
      h("polyline.meridian", { points: points([polar(each.from, 70), polar(each.from, 484)]) }),
    ),
    territories.filter(([id]) => kindOf(id) === "polar").map(shape),
    h("circle.dusk", { cx: 500, cy: 500, r: book.map.radius }),
    sectors.map(numeral),
    h("g.untouchable", book.blows.map(blowSite)),
  );
}

/** Where spice can blow, and how much, as the board prints it. */
const blowSite = ({ location, amount }) =>
  h(
    "g.blow-site",
    { transform: `translate(${anchor(location)})` },
    h("circle", { r: 12 }),
    h("text", { y: 4.5 }, amount),
  );

/** Borders and names lie over whatever is lit. */
function names() {
  const label = ([
    id,
    {
      label: { at, lines, size, angle },
    },
  ]) =>
    h(
      `text.place-name.${kindOf(id)}`,
      { transform: `translate(${at}) rotate(${angle})`, "font-size": size * 1.12 },
      lines.map((line, index) => h("tspan", { x: 0, y: ((index - (lines.length - 1) / 2) * 1.1 + 0.35) * size }, line)),
    );
  const border = (each) => h("polygon.border", { points: points(each.points) });
  return h(
    "g.untouchable",
    Object.values(book.map.territories).map(border),
    Object.entries(book.map.territories).map(label),
  );
}
