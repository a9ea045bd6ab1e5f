// Table talk, to everyone or to one seat.

import { badge, select } from "../bits.js";
import { name } from "../book.js";
import { h, then } from "../dom.js";

const LONGEST = 500;
let to = "";

const messages = (table) =>
  table.feed.flatMap(({ cursor, events }) =>
    events
      .filter((event) => event.type === "said" || event.type === "whispered")
      .map((event) => ({ ...event, cursor })),
  );
const slot = (table, what) => `kanly.${what}.${table.game}`;

export const unread = (table) =>
  messages(table).filter(
    (each) => each.faction !== table.view.seat && each.cursor > Number(sessionStorage.getItem(slot(table, "read"))),
  ).length;

export function talkPanel(table) {
  const { view } = table;
  const all = messages(table);
  sessionStorage.setItem(slot(table, "read"), all.at(-1)?.cursor ?? 0);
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
    view.seat && view.status !== "finished" && form(table),
    all.length ? h("ul.said", all.toReversed().map(message)) : h("p.muted", "Nobody has spoken."),
  ];
}

function form(table) {
  const others = Object.keys(table.view.factions).filter((faction) => faction !== table.view.seat);
  if (!others.includes(to)) to = "";
  const text = sessionStorage.getItem(slot(table, "unsent")) ?? "";
  const write = (words) => sessionStorage.setItem(slot(table, "unsent"), words);
  const onsubmit = async (event) => {
    event.preventDefault();
    if (text.trim() && (await table.send("talk", { text, ...(to && { to }) }))) then(() => write(""))();
  };
  return h(
    "form.say",
    { onsubmit },
    h("input", {
      type: "text",
      value: text,
      maxlength: LONGEST,
      "aria-label": "Message",
      placeholder: "Say something",
      oninput: then((event) => write(event.target.value)),
    }),
    select(
      [["", "To everyone"], ...others.map((faction) => [faction, `To ${name(faction)} alone`])],
      to,
      (chosen) => (to = chosen),
      { "aria-label": "To whom" },
    ),
    h("button", { disabled: table.busy }, "Send"),
  );
}
