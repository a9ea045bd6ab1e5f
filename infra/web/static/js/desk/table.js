// One table at the judge's desk: its calls, the rulings that can be made, and the record of looks at its secrets.

import { badge, button } from "../bits.js";
import { name } from "../book.js";
import { h } from "../dom.js";
import { formSheet, textField } from "../forms.js";
import { box, plainPage, sorry } from "../pages/plain.js";
import { tableRow } from "../panels/listing.js";
import { oversight } from "../panels/judging.js";
import { doubling, terms } from "../panels/terms.js";
import { polled } from "../polling.js";
import { ago } from "../times.js";
import { rescue, rulings } from "./rulings.js";

/** Gives the function that draws it. `step` is where a rewind is to go, if the judge came from the replay. */
export function tableDesk(signal, asJudge, game, step) {
  const ask = (route, options) => asJudge(`/api/games/${game}${route && "/"}${route}`, options);
  const read = polled(
    () =>
      Promise.all([
        ...["", "procedure", "calls", "oversight"].map((route) => ask(route)),
        asJudge(`/api/desk?q=${game}`),
      ]),
    signal,
  );
  const answer = ({ call, text }) =>
    formSheet(
      "Answer the call",
      [h("blockquote", text), textField("Your answer, for that seat alone", "text", { maxlength: 500 })],
      "Send the answer",
      (values) => ask(`calls/${call}`, { body: { text: values.get("text").trim() } }),
      read.again,
    );
  const callRow = (call) =>
    h(
      "li.block",
      h("p", badge(call.faction), ` ${name(call.faction)}, ${ago(call.at)}`),
      h("blockquote", call.text),
      call.answer && h("p.muted", `You answered: ${call.answer}`),
      h(
        "div.options",
        h("a.button", { href: `#/replay/${game}/${call.step}/open` }, `Look at step ${call.step}`),
        !call.answer && button("Answer", () => answer(call), { class: "primary" }),
      ),
    );
  return () => {
    const { reply, problem } = read;
    if (problem)
      return sorry(
        "This table cannot be opened",
        problem.message,
        problem.code === "damaged" && rescue(ask, read.again),
      );
    if (!reply) return plainPage(h("p.muted", "Finding the table…"));
    const [table, procedure, calls, record, [row]] = reply;
    const { status } = table.view;
    const begun = !["lobby", "closed"].includes(status);
    return plainPage(
      h("a", { href: "#/desk" }, "‹ All tables"),
      h(
        "section.box",
        row && tableRow(row.table, null, row.stalled && h("span.warning", row.stalled)),
        doubling(table),
        terms({ ...table, procedure }),
        begun &&
          h(
            "div.options",
            h("a.button", { href: `#/game/${game}` }, "Watch as a spectator"),
            h("a.button", { href: `#/replay/${game}/${row?.steps ?? 0}/open` }, "Open the replay, with every secret"),
          ),
        begun &&
          status !== "finished" &&
          h("p.muted", "Each look at the secrets is recorded, and the table can see that."),
      ),
      calls.length > 0 && box("Calls", h("ul.stack", calls.toReversed().map(callRow))),
      !["finished", "closed"].includes(status) && box("Rulings", rulings({ game, table, ask, step, done: read.again })),
      box("What the judge has seen and done", oversight(record, table.view)),
    );
  };
}
