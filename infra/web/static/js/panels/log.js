// The game in sentences. Each line opens the rule behind it.

import { button } from "../bits.js";
import { h, then } from "../dom.js";
import { showRule } from "../sheet.js";
import { PHASES } from "../words.js";
import { callTheJudge } from "./judging.js";

// Shown, but dimmed.
const ROUTINE = new Set(["spice_paid", "spice_paid_unseen", "lot_seen", "lot_opened", "bid_placed", "card_taken"]);
// What the judge rules, and what the table does about itself.
export const RULINGS = new Set([
  "game_paused",
  "game_resumed",
  "game_rewound",
  "reseated",
  "clock_called",
  "clocks_changed",
  "chair_handed_over",
  "seat_vacated",
  "substitute_seated",
  "player_came_back",
]);
const MAJOR = new Set([
  ...RULINGS,
  "battle_began",
  "battle_decided",
  "traitor_called",
  "alliance_formed",
  "alliance_ended",
  "worm_appeared",
  "ambassador_triggered",
  "terror_revealed",
  "advantage_cancelled",
  "game_won",
  "clock_ran_out",
  "clock_ran_out_unseen",
  "leader_killed",
  "storm_moved",
  "game_ended_by_judge",
]);
const HEADINGS = new Set(["turn_began", "phase_began"]);
const PAGE = 12;
const LATEST = 3;

let everything = false;
let phasesShown = PAGE;

/** Entries cut into phases: [{turn, phase, lines}]. A sentence that one step repeats is one line. */
export function chapters(entries, wanted = (event) => everything || !event.minor) {
  const found = [];
  for (const entry of entries) {
    let { turn, phase } = entry;
    for (const [index, event] of entry.events.entries()) {
      if (event.type === "turn_began") turn = event.turn;
      if (event.type === "phase_began") phase = event.phase;
      if (entry.moments) [turn, phase] = entry.moments[index];
      if (HEADINGS.has(event.type) || !event.text || !wanted(event)) continue;
      if (found.at(-1)?.turn !== turn || found.at(-1).phase !== phase) found.push({ turn, phase, lines: [] });
      const { lines } = found.at(-1);
      if (lines.at(-1)?.event.text === event.text && lines.at(-1).entry === entry) lines.at(-1).times++;
      else lines.push({ event, entry, times: 1 });
    }
  }
  return found;
}

export const chapter = ({ turn, phase, lines }, draw) =>
  h(
    "section.chapter",
    h("h3", turn ? `Turn ${turn} · ${PHASES[phase] ?? "Setup"}` : "Setup"),
    h(
      "ul",
      lines.map((line) => h("li", draw(line))),
    ),
  );

/** A line opens its rule, unless `act` says what else it does. */
export function logLine(event, { fresh, undone, times = 1, act, more } = {}) {
  const { type, text, rule, faction, winner } = event;
  const actor = faction ?? winner;
  const kind = [
    "line",
    (event.minor || ROUTINE.has(type)) && "minor",
    actor && `f-${actor}`,
    MAJOR.has(type) && "major",
    fresh && "fresh",
    undone && "undone",
  ];
  const words = [undone ? [h("s", text), h("span.tag", "undone")] : text, times > 1 && h("span.muted", ` ×${times}`)];
  if (act) return button(words, act, { class: kind });
  return rule
    ? button(words, () => showRule(rule, text, more?.()), { class: kind, title: `Rule ${rule}` })
    : h("span", { class: kind }, words);
}

// A rewind takes back play, and not what was said or ruled.
const LASTING = new Set([...RULINGS, "said", "whispered", "proposal_made", "proposal_agreed", "proposal_closed"]);
export const isUndoable = ({ type }) => !LASTING.has(type);

const lineAt = (table, { event, entry, times }, act) =>
  logLine(event, {
    fresh: Boolean(table.view.seat) && entry.cursor > table.actedAt,
    undone: table.isUndone(entry.cursor) && isUndoable(event),
    times,
    act,
    more: () =>
      table.calls && button("Call the judge to this", () => callTheJudge(table, { ...entry, text: event.text })),
  });

export const detailSwitch = () =>
  h(
    "label.check",
    h("input", { type: "checkbox", checked: everything, onchange: then(() => (everything = !everything)) }),
    "Show every detail",
  );

export function logPanel(table) {
  const all = chapters(table.feed);
  return h(
    "div.log",
    h(
      "div.spread",
      detailSwitch(),
      all.length > phasesShown &&
        button(
          "Earlier",
          then(() => (phasesShown += 3 * PAGE)),
          { class: "quiet" },
        ),
    ),
    all.slice(-phasesShown).map((each) => chapter(each, (line) => lineAt(table, line))),
  );
}

/** The newest lines, for when the log itself is out of sight. */
export function latestLines(table, openLog) {
  const lines = chapters(table.feed.slice(-100), (event) => !event.minor)
    .flatMap((each) => each.lines)
    .filter(({ event }, index, all) => !ROUTINE.has(event.type) || index === all.length - 1)
    .slice(-LATEST);
  return h(
    "div.latest",
    lines.map((line) => lineAt(table, line, openLog)),
  );
}
