// What a table has to do with the judge: calling them, and the record of what they have seen.

import { call } from "../api.js";
import { button } from "../bits.js";
import { name } from "../book.js";
import { h } from "../dom.js";
import { formSheet, textField } from "../forms.js";
import { notice } from "../notice.js";
import { openSheet } from "../sheet.js";
import { moment } from "../times.js";

export function oversight(record, { chairs }) {
  const seat = (number) => name(chairs.find((chair) => chair.number === number)?.faction ?? `chair ${number}`);
  const line = ({ at, last_at, times, chair, text }) =>
    h(
      "li",
      chair > 0 && h("b", `The seat of ${seat(chair)}. `),
      text,
      h("span.muted", ` ${moment(at)}`, times > 1 && `, ${times} times up to ${moment(last_at)}`),
    );
  return record.length
    ? h("ul.block", record.toReversed().map(line))
    : h("p.muted", "Nobody has looked at this game's secrets, and no seat has been given a new link.");
}

/** About the step at this cursor of the seat's feed, or else about the present. */
export const callTheJudge = (table, { cursor, text } = {}) =>
  formSheet(
    "Call the judge",
    [
      text && h("blockquote", text),
      h("p.muted", "Only the judge reads this. The game goes on meanwhile, and the answer shows here."),
      textField("What is the matter?", "text", { maxlength: 500 }),
    ],
    "Call the judge",
    (values) => call(`${table.path}/calls`, { token: table.token, body: { text: values.get("text").trim(), cursor } }),
    () => table.calls.again(),
  );

export function judgeSection(table) {
  const showRecord = () =>
    call(`${table.path}/oversight`, { token: table.token }).then(
      (record) => openSheet("What the judge has seen and done", oversight(record, table.view)),
      notice,
    );
  const asked = ({ text, answer }) =>
    h("div", h("blockquote", text), h("p", { class: !answer && "muted" }, answer ?? "Not answered yet."));
  return [
    h("h3", "The judge"),
    table.calls?.reply?.map(asked),
    h(
      "div.options",
      table.calls && button("Call the judge", () => callTheJudge(table)),
      button("What the judge has seen", showRecord),
    ),
  ];
}
