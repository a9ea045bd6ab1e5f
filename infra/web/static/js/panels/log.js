// The game in sentences. Each line opens the rule behind it.

import { button } from "../bits.js";
import { h, then } from "../dom.js";
import { showRule } from "../sheet.js";
import { PHASES } from "../words.js";

// Bookkeeping, shown only on request.
const MINOR = new Set([
  "advantage_declared",
  "effect_began",
  "allowance_used",
  "arrival_recorded",
  "pile_shuffled",
  "box_opened",
  "game_created",
  "chair_taken",
  "faction_picked",
  "faction_seated",
  "order_given",
  "window_passed",
  "standing_order_followed",
  "hands_declared",
  "revival_finished",
  "ambassador_finished",
  "leader_fought",
  "played_cards_settled",
  "battle_ended",
  "battle_losses_counted",
  "traitor_call_sealed",
  "nexus_left",
  "bid_passed",
  "declined",
  "traitor_set_aside",
  "control_counted",
  "storm_distance_set",
]);
// Shown, but dimmed.
const ROUTINE = new Set(["spice_paid", "spice_paid_unseen", "lot_seen", "lot_opened", "bid_placed", "card_taken"]);
const MAJOR = new Set([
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
  "leader_killed",
  "storm_moved",
  "game_paused",
  "game_resumed",
  "game_rewound",
  "reseated",
  "game_ended_by_judge",
]);
const HEADINGS = new Set(["turn_began", "phase_began"]);
const PAGE = 12;

let everything = false;
let phasesShown = PAGE;

const isMinor = (type) => MINOR.has(type);

/** The feed cut into phases: [{turn, phase, lines}]. A sentence that one step repeats is one line. */
function chapters(feed) {
  const found = [];
  for (const entry of feed) {
    let { turn, phase } = entry;
    for (const event of entry.events) {
      if (event.type === "turn_began") turn = event.turn;
      if (event.type === "phase_began") phase = event.phase;
      if (HEADINGS.has(event.type) || !event.text || (!everything && isMinor(event.type))) continue;
      if (found.at(-1)?.turn !== turn || found.at(-1).phase !== phase) found.push({ turn, phase, lines: [] });
      const { lines } = found.at(-1);
      if (lines.at(-1)?.event.text === event.text && lines.at(-1).cursor === entry.cursor) lines.at(-1).times++;
      else lines.push({ event, cursor: entry.cursor, times: 1 });
    }
  }
  return found;
}

export function logLine({ type, text, rule, faction, winner }, fresh = false, times = 1) {
  const actor = faction ?? winner;
  const kind = [
    "line",
    (isMinor(type) || ROUTINE.has(type)) && "minor",
    actor && `f-${actor}`,
    MAJOR.has(type) && "major",
    fresh && "fresh",
  ];
  const words = [text, times > 1 && h("span.muted", ` ×${times}`)];
  return rule
    ? button(words, () => showRule(rule, text), { class: kind, title: `Rule ${rule}` })
    : h("span", { class: kind }, words);
}

/** Lines after the cursor `since` are marked as new. */
export function logPanel(feed, since) {
  const all = chapters(feed);
  const chapter = ({ turn, phase, lines }) =>
    h(
      "section.chapter",
      h("h3", turn ? `Turn ${turn} · ${PHASES[phase] ?? "Setup"}` : "Setup"),
      h(
        "ul",
        lines.map(({ event, cursor, times }) => h("li", logLine(event, cursor > since, times))),
      ),
    );
  return h(
    "div.log",
    h(
      "div.spread",
      h(
        "label.check",
        h("input", { type: "checkbox", checked: everything, onchange: then(() => (everything = !everything)) }),
        "Show every detail",
      ),
      all.length > phasesShown &&
        button(
          "Earlier",
          then(() => (phasesShown += 3 * PAGE)),
          { class: "quiet" },
        ),
    ),
    all.slice(-phasesShown).map(chapter),
  );
}
