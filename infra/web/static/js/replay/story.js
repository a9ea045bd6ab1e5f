// The whole game to choose a moment from: its log with filters, its battles and its talk.

import { badge, button, select } from "../bits.js";
import { book, name } from "../book.js";
import { h, then } from "../dom.js";
import { chapter, chapters, detailSwitch, isUndoable, logLine } from "../panels/log.js";
import { PHASES } from "../words.js";
import { awaited } from "./awaited.js";

const PAGE = 30;
const NOW = "now";
const filter = {};
let chaptersShown = PAGE;

const named = (ids) => ids.map((id) => [id, name(id)]).sort(([, a], [, b]) => a.localeCompare(b));

export function logTab(viewer) {
  const { outline, moment, eyes } = viewer;
  const turns = [...new Set(outline.marks.map((mark) => mark.turn))].map((n) => [n, n ? `Turn ${n}` : "Setup"]);
  const choose = (key) =>
    then((value) => {
      // Whoever looks for a card or a place means the whole game.
      if (value && key !== "turn" && filter.turn === NOW) filter.turn = "";
      filter[key] = value;
      chaptersShown = PAGE;
    });
  const by = (key, label, options) =>
    select([["", `Any ${label.toLowerCase()}`], ...options], filter[key], choose(key), { "aria-label": label });
  const wanted = Object.entries({ ...filter, eyes, turn: filter.turn === NOW ? moment.turn : filter.turn });
  const query = new URLSearchParams(wanted.filter(([, value]) => value !== ""));
  return [
    h(
      "div.filters",
      by("turn", "Turn", [[NOW, "This turn"], ...turns]),
      by("phase", "Phase", Object.entries(PHASES)),
      by("faction", "Faction", named(outline.seats)),
      by("territory", "Territory", named(Object.keys(book.territories))),
      by("card", "Card", named([...Object.keys(book.cards), ...Object.keys(moment.view.leaders)])),
      detailSwitch(),
    ),
    awaited(viewer.read(`log?${query}`), (entries) => story(viewer, entries, "Nothing in the log fits.")),
  ];
}

export const talkTab = (viewer) =>
  awaited(viewer.read(`log?type=said,whispered&eyes=${viewer.eyes}`), (entries) =>
    story(viewer, entries, "Nobody spoke.", (event) => event.words),
  );

function story(viewer, entries, otherwise, wanted) {
  const all = chapters(entries, wanted)
    .map((each) => ({ ...each, lines: each.lines.filter(({ event }) => viewer.shows(event)) }))
    .filter((each) => each.lines.length);
  const line = ({ event, entry, times }) =>
    logLine(event, {
      times,
      fresh: entry.step === viewer.step,
      undone: entry.undone && isUndoable(event),
      act: entry.step && (() => viewer.go(entry.step)),
    });
  return h(
    "div.story",
    all.length ? all.slice(0, chaptersShown).map((each) => chapter(each, line)) : h("p.muted", otherwise),
    all.length > chaptersShown &&
      button(
        "Later",
        then(() => (chaptersShown += PAGE)),
      ),
  );
}

export function battlesTab(viewer) {
  const row = ({ step, turn, territory, text, sides, undone }) =>
    button(
      [
        h("span.muted", `Turn ${turn} · ${name(territory)}`, undone && h("span.tag", "undone")),
        h(undone ? "s" : "b", text || "Not decided"),
        sides.map((side) => h("span.losses", badge(side.faction), `${name(side.faction)}: ${side.losses.text}`)),
      ],
      () => viewer.go(step),
      { class: "recap", "aria-current": step === viewer.step },
    );
  const { battles } = viewer.outline;
  return battles.length ? h("div.battles", battles.map(row)) : h("p.muted", "No battle was fought.");
}

export function resetFilters() {
  Object.assign(filter, { turn: NOW, phase: "", faction: "", territory: "", card: "" });
}
