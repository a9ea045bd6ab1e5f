// The panel that says what to do next: the seat's question, whom the table waits for, or who has won.

import { button, sender } from "../bits.js";
import { book, name } from "../book.js";
import { h } from "../dom.js";
import { editor } from "../editor/editor.js";
import { why } from "../sheet.js";
import { listed, word } from "../words.js";
import { DEALINGS } from "./dealings.js";
import { lastingPasses, missedChances, stopAsking } from "./orders.js";

export function decisionPanel(table) {
  const { view, desk } = table;
  const { draft } = desk;
  if (view.chairs.find((chair) => chair.number === table.chair)?.bot) {
    return panel(
      "Your seat",
      "A bot is playing for you.",
      sender("Take my seat back", () => table.send("hand-over", { bot: null }), { class: "primary" }),
    );
  }
  if (!draft)
    return panel(
      ["Waiting", clock(table)],
      waiting(view),
      view.status === "paused" ? whyPaused(table) : answeredAlone(desk),
    );
  const { prompt } = draft;
  if (desk.answersAlone && prompt.id === table.question.id)
    return panel(
      "No choice: answering for you",
      prompt.text,
      desk.amongPeople && h("p.muted", "The page takes as long as you would, so that nobody can tell."),
      h(
        "div.options",
        button("Stop answering for me", () => desk.set({ skipping: false }), { class: "quiet" }),
        stopAsking(table, prompt),
      ),
    );
  const eyebrow = prompt.window ? "You may respond" : prompt.blocking ? "Your move" : "Your choice";
  return h(
    "section.decision.mine",
    { "data-prompt": prompt.name, "data-prompt-id": prompt.id },
    h("div.spread", h("h3.eyebrow", eyebrow, clock(table)), why(prompt.rule, "The rule")),
    h("h2", { id: "question", tabindex: -1, "aria-live": "polite" }, prompt.text),
    tokenInQuestion(view, prompt),
    editor(draft, view, {
      busy: table.busy,
      send: (values) => desk.answer(draft, values),
      more: lastingPasses(table, draft),
      cancel: !prompt.blocking && (() => desk.cancel()),
    }),
    prompt.blocking && answeredAlone(desk),
  );
}

const panel = (eyebrow, heading, ...rest) =>
  h(
    "section.decision",
    h("h3.eyebrow", eyebrow),
    h("h2", { id: "question", tabindex: -1, "aria-live": "polite" }, heading),
    rest,
  );

/** A shipment that goes by unasked would look like a fault. */
function answeredAlone({ answeredAlone: last }) {
  if (!last) return null;
  const answer = word(last.action, last.prompt.name);
  return h("p.muted.answered-alone", `Earlier: “${last.prompt.text}” With no choice, the page answered for you: ${answer}.`);
}

export function waiting(view) {
  if (view.status === "paused") return "The game is paused.";
  if (view.in_window) return "A response window is open.";
  return view.waiting_for.length ? `Waiting for ${listed(view.waiting_for.map(name))}.` : "Play goes on.";
}

function whyPaused({ feed }) {
  const paused = feed.flatMap((entry) => entry.events).findLast((event) => event.type === "game_paused");
  return paused && !paused.agreed && h("blockquote", paused.reason);
}

function clock({ deadline }) {
  if (!deadline) return null;
  const seconds = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  const hours = Math.floor(seconds / 3600);
  const minutes = Math.floor(seconds / 60) % 60;
  return h(
    "span.clock",
    { role: "timer" },
    " · ",
    hours ? `${hours} h ${minutes} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`,
  );
}

/** The effect of the token on offer can be read in the offer (GRANT-16). */
function tokenInQuestion(view, prompt) {
  const fields = view.trail.findLast((frame) => frame.kind === prompt.name)?.fields;
  const secrets = view.me.terror;
  const token = fields?.token ?? Object.keys(secrets).find((each) => secrets[each] === fields?.territory);
  const note = book.tokens[prompt.name]?.[token];
  return note && h("p.explained", h("b", `${note.name}. `), note.text);
}

// Standing prompts that have a control of their own elsewhere.
const ELSEWHERE = new Set([...Object.keys(DEALINGS), "answer_deal", "set_order"]);

/** Cards and powers that may be played now, without being asked; and any other open question. */
export function anyTimePanel(table) {
  const plays = table.view.prompts.filter(
    (prompt) => !ELSEWHERE.has(prompt.name) && prompt.id !== table.desk.draft?.prompt.id,
  );
  const play = (prompt) =>
    button(prompt.text, () => table.desk.open(prompt.name), {
      key: prompt.name, // When the list changes, a button that is being pressed must not become another play's.
      "data-standing": prompt.name,
      disabled: table.busy,
    });
  return [plays.length > 0 && h("section.any-time", h("h3", "You may also"), plays.map(play)), missedChances(table)];
}
