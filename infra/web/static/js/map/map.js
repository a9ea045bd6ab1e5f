// The map panel: terrain, pieces, the places an answer may name, zoom, and a caption for the place pointed at.

import { button } from "../bits.js";
import { book, name } from "../book.js";
import { h, redraw, then } from "../dom.js";
import { plain } from "../words.js";
import { anchor, MOBILE, onMap, outline, points, territoryOf } from "./geometry.js";
import { circles, drawPieces, mobileInset, piecesOf, storm } from "./pieces.js";
import { isBesideMap, placeOf, placesBeside } from "./places.js";
import { terrain } from "./terrain.js";

const ZOOMS = 3;
const FEW = 12; // lit places that can each bear a bright outline
let zoom = 0;
let pointedAt = null;

/** `picking` is {hint, open, blocked, chosen, route, pick}, from the answer being made; or null.
 * `arrivals` are the shipments and moves to point out. */
export function mapPanel(view, picking, arrivals = []) {
  const pieces = piecesOf(view, arrivals);
  const { ground, names } = terrain();
  const lit = (picking?.open ?? []).filter(onMap);
  const everywhere = [...Object.keys(book.map.locations), ...(view.factions.ixians ? [MOBILE] : [])];
  const unlit = lit.length
    ? everywhere.filter((place) => !lit.includes(place) && !lit.includes(territoryOf(place)))
    : [];
  const map = h(
    "section.map",
    { "aria-label": "Map of Arrakis" },
    h(
      `div.map-window.zoom-${zoom}`,
      h(
        "svg",
        {
          viewBox: "-14 -14 1028 1028",
          class: picking?.hint && ["choosing", lit.length <= FEW && "few"],
          role: "img",
          "aria-label": "Arrakis. Choose a faction to read where its forces stand.",
          onpointerover: (event) => pointAt(placeUnder(event)),
          onpointerleave: (event) => event.pointerType === "mouse" && pointAt(null),
          onclick: (event) => placeUnder(event) && picking?.pick(placeUnder(event)),
        },
        ground,
        mobileInset(view),
        h(
          "g",
          unlit.map((place) => area(place, "unlit")),
        ),
        h(
          "g",
          lit.map((place) => area(place, "lit")),
        ),
        storm(view),
        h(
          "g.untouchable",
          (picking?.chosen ?? []).filter(onMap).map((place) => area(place, "chosen")),
          view.battle && embattled(view).map((place) => area(place, "embattled")),
        ),
        names,
        h(
          "g.tracks",
          arrivals.map(({ taken, to }) => arrow(view, [Object.keys(taken ?? {})[0], to], "track")),
        ),
        arrow(view, picking?.route, "tip"),
        h("g.untouchable", circles(view), drawPieces(pieces)),
      ),
    ),
    h(
      "div.zoom",
      button("+", () => zoomBy(1), { "aria-label": "Zoom in", disabled: zoom === ZOOMS - 1 }),
      button("−", () => zoomBy(-1), { "aria-label": "Zoom out", disabled: zoom === 0 }),
    ),
    lit.length > 0 && picking.hint && h("p.map-hint", picking.hint),
    caption(view, pieces, picking),
  );
  return [map, placesBeside(view, picking)];
}

const placeUnder = ({ target }) => target.dataset.place ?? target.dataset.territory ?? null;

function pointAt(place) {
  if (place === pointedAt) return;
  pointedAt = place;
  redraw();
}

/** A battle at a site shows where the site lies, and one on a homeworld nowhere. */
function embattled(view) {
  const { territory, locations } = view.battle;
  const where = isBesideMap(view, territory) ? [placeOf(view, territory).within] : locations.length ? locations : [territory];
  return where.filter((place) => place && onMap(place));
}

function area(place, kind) {
  if (place !== MOBILE) return h(`polygon.${kind}`, { points: points(outline(place)), "data-place": place });
  const [cx, cy] = anchor(MOBILE);
  return h(`circle.${kind}`, { cx, cy, r: 62, "data-place": place });
}

function arrow(view, route, tip) {
  // Forces enter and leave a place such as the mobile stronghold where it lies, not where it is drawn.
  const ends = route?.map((place) => (place && placeOf(view, place)?.within) || place);
  if (!ends?.every((place) => place && onMap(place))) return null;
  const [[x1, y1], [x2, y2]] = ends.map(anchor);
  const bend = [(x1 + x2) / 2 + (y2 - y1) / 6, (y1 + y2) / 2 - (x2 - x1) / 6];
  // It stops short, or the pieces at its end would hide the tip.
  const short = Math.min(0.6, 30 / (Math.hypot(x2 - bend[0], y2 - bend[1]) || 1));
  const end = [x2 + (bend[0] - x2) * short, y2 + (bend[1] - y2) * short];
  return h("path.route.untouchable", { d: `M${x1} ${y1}Q${bend} ${end}`, "marker-end": `url(#${tip})` });
}

function caption(view, pieces, picking) {
  if (!pointedAt) return null;
  const territory = book.territories[territoryOf(pointedAt)];
  const blow = book.blows.find((each) => each.territory === territory.id);
  const bar = picking?.blocked[pointedAt];
  return h(
    "div.map-caption",
    h("b", name(pointedAt)),
    h("span.muted", ` · ${plain(territory.kind)}`),
    blow && h("p.muted", `Spice blows in ${name(blow.location)}: ${blow.amount}`),
    bar && h("p.warning", bar.reason),
    pieces.filter((piece) => territoryOf(piece.place) === territory.id).map((piece) => h("p", piece.text)),
  );
}

/** Zoom about the middle of what is in sight. */
function zoomBy(step) {
  const frame = document.querySelector(".map-window");
  const x = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
  const y = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
  then(() => (zoom += step))();
  queueMicrotask(() =>
    frame.scrollTo(x * frame.scrollWidth - frame.clientWidth / 2, y * frame.scrollHeight - frame.clientHeight / 2),
  );
}
