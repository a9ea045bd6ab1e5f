// Table talk, to everyone or to one seat.

import { call } from "../api.js";
import { badge, button, select } from "../bits.js";
import { name } from "../book.js";
import { h, redraw, then } from "../dom.js";
import { oneLine } from "../editor/values.js";
import { whenSeen } from "../seen.js";
import { showTab } from "./tabs.js";

const LONGEST = 500;
// Messages leave one after another, in the order that they were written.
let sending = Promise.resolve();

const messages = (table) =>
  table.feed.flatMap(({ cursor, events }) =>
    events
      .filter((event) => event.type === "said" || event.type === "whispered")
      .map((event) => ({ ...event, cursor })),
  );

// The words and whom they are for are kept together: a whisper must never come back addressed to everyone.
const slot = ({ game, view }) => `kanly.talk.${game}.${view.seat}`;
const kept = (table) => JSON.parse(sessionStorage.getItem(slot(table))) ?? { text: "", to: "", failed: [] };
const keep = (table, more) => sessionStorage.setItem(slot(table), JSON.stringify({ ...kept(table), ...more }));

export const unread = (table) =>
  messages(table).filter((each) => each.faction !== table.view.seat && each.cursor > table.marks.get("talk")).length;

/** Open the talk, ready to whisper to a faction. Words already written keep their address. */
export function replyTo(table, faction) {
  if (!kept(table).text.trim()) keep(table, { to: faction });
  showTab("Talk");
  queueMicrotask(() => document.querySelector(".say input")?.focus());
}

export function talkPanel(table) {
  const { view } = table;
  const all = messages(table);
  const read = () => table.marks.set("talk", all.at(-1).cursor);
  const message = (each) =>
    h(
      "li",
      badge(each.faction),
      h(
        "p",
        h("b", name(each.faction)),
        each.to && h("span.muted", ` to ${name(each.to)} alone`),
        h("br"),
        each.words ?? h("i.muted", "erased"),
      ),
    );
  return [
    view.seat && view.status !== "finished" && [form(table), h("div.unsent", kept(table).failed.map((each, n) => unsent(table, each, n)))],
    all.length ? h("ul.said", whenSeen(read), all.toReversed().map(message)) : h("p.muted", "Nobody has spoken."),
  ];
}

/** The box empties at once, so that the next message can be written while this one is on its way. */
function say(table, { text, to }) {
  const send = () => call(`${table.path}/talk`, { token: table.token, body: { text, ...(to && { to }) } });
  const failed = (problem) => keep(table, { failed: [...kept(table).failed, { text, to, why: problem.message }] });
  sending = sending.then(send).catch(then(failed));
}

function unsent(table, message, index) {
  const drop = () => keep(table, { failed: kept(table).failed.toSpliced(index, 1) });
  const again = () => {
    drop();
    say(table, message);
  };
  return h(
    "div.unsent",
    h("p.warning", { role: "alert" }, `Not sent to ${message.to ? name(message.to) : "everyone"}. ${message.why}`),
    h("blockquote", message.text),
    h("div.options", button("Try again", then(again)), button("Discard", then(drop), { class: "quiet" })),
  );
}

function form(table) {
  const others = Object.keys(table.view.factions).filter((faction) => faction !== table.view.seat);
  const { text, to } = kept(table);
  const onsubmit = (event) => {
    event.preventDefault();
    if (!kept(table).text.trim()) return;
    say(table, kept(table));
    keep(table, { text: "" });
    redraw();
  };
  return h(
    "form.say",
    { onsubmit, class: to && "private" },
    h("input", {
      type: "text",
      value: text,
      maxlength: LONGEST,
      "aria-label": "Message",
      placeholder: to ? `Whisper to ${name(to)}` : "Say something to everyone",
      oninput: then((event) => keep(table, { text: oneLine(event.target.value) })),
    }),
    select(
      [["", "To everyone"], ...others.map((faction) => [faction, `To ${name(faction)} alone`])],
      to,
      then((chosen) => keep(table, { to: chosen })),
      { "aria-label": "To whom" },
    ),
    h("button", "Send"),
  );
}
