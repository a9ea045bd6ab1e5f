// The judge's desk: every table, those that are stalled, and the calls that wait.

import { call } from "../api.js";
import { labelled, select } from "../bits.js";
import { tableDesk } from "../desk/table.js";
import { h, reopen, show, then } from "../dom.js";
import { judgeToken, signOut } from "../keyring.js";
import { tableList, tableRow } from "../panels/listing.js";
import { formSheet, textField } from "../forms.js";
import { shareable } from "../panels/sharing.js";
import { polled } from "../polling.js";
import { openSheet } from "../sheet.js";
import { ago } from "../times.js";
import { counted } from "../words.js";
import { box, judgeForm, plainPage } from "./plain.js";

const PAGE = 50;
const TYPING_MS = 250;
const WHICH = [
  ["", "All tables"],
  ["stalled", "Stalled"],
  ["running", "Running"],
  ["paused", "Paused"],
  ["lobby", "Gathering"],
  ["finished", "Finished"],
];

export function deskPage(signal, game, step) {
  if (!judgeToken()) {
    const form = judgeForm();
    return show(() => plainPage(box("The judge's desk", form())));
  }
  document.title = "The judge's desk · kanly";
  const asJudge = (path, options) =>
    call(path, { ...options, token: judgeToken() }).catch((problem) => {
      // The judge's token has been changed.
      if (problem.barred) reopen(signOut());
      throw problem;
    });
  show(game ? tableDesk(signal, asJudge, game, step) : allTables(signal, asJudge));
}

function allTables(signal, asJudge) {
  const wanted = { q: "", which: "", before: "" };
  const found = polled(() => {
    const { q, which, before } = wanted;
    const query = { q, before, limit: PAGE, ...(which === "stalled" ? { stalled: true } : { status: which }) };
    return asJudge(`/api/desk?${new URLSearchParams(Object.entries(query).filter(([, value]) => value))}`);
  }, signal);
  const want = (more) => found.again(Object.assign(wanted, { before: "" }, more));
  let typing;
  const oninput = ({ target }) => {
    clearTimeout(typing);
    typing = setTimeout(() => want({ q: target.value.trim() }), TYPING_MS);
  };
  const row = ({ table, moved_at, stalled, calls }) =>
    tableRow(
      table,
      { href: `#/desk/${table.game}` },
      calls > 0 && h("b.warning", `${counted(calls, "call")} for the judge`),
      stalled ? h("span.warning", stalled) : h("span.muted", `Last moved ${ago(moved_at)}`),
    );
  const newLink = () =>
    formSheet(
      "A new sign-in link",
      [h("p", "For a person who has lost theirs. The old link stops working."), textField("Their name", "name")],
      "Make the link",
      (values) => asJudge(`/api/players/${encodeURIComponent(values.get("name").trim())}/token`, { method: "POST" }),
      ({ token }) => openSheet("Send this to them alone", shareable("Sign-in link", `signin/${token}`)),
    );
  return () => {
    const { reply, problem } = found;
    const turn = (label, before) => h("button.quiet", { onclick: () => want({ before }) }, label);
    return plainPage(
      box(
        "The judge's desk",
        h(
          "div.columns",
          labelled("Find a person, title or league", h("input", { type: "text", maxlength: 60, oninput })),
          labelled(
            "Show",
            select(
              WHICH,
              wanted.which,
              then((which) => want({ which })),
            ),
          ),
        ),
        problem && h("p.warning", problem.message),
        reply && (reply.length ? tableList(reply.map(row)) : h("p.muted", "No table fits.")),
        h(
          "div.options",
          wanted.before && turn("Newest", ""),
          reply?.length === PAGE && turn("Older", reply.at(-1).table.created_at),
          h("button.quiet", { onclick: newLink }, "A person has lost their link"),
        ),
      ),
    );
  };
}
