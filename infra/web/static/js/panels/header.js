// The bar across the top: turn and phase, and the trail of what interrupted what.

import { button } from "../bits.js";
import { h, reopen } from "../dom.js";
import { judgeToken, signOut } from "../keyring.js";
import { showHelp } from "../sheet.js";
import { PHASES } from "../words.js";

export const brand = () => h("a.brand", { href: "/" }, "kanly");

export const judgeBadge = () =>
  judgeToken() &&
  h(
    "span.judge",
    h("a", { href: "#/desk" }, "Signed in as judge"),
    button("Sign out", () => signOut() ?? reopen(), { class: "quiet" }),
  );

export function header(view, ...tools) {
  const phase = ([id, label]) =>
    h("li", { "aria-current": id === view.phase && view.status !== "finished" && "step" }, label);
  return h(
    "header.bar",
    brand(),
    h("h1.turn", view.turn ? ["Turn ", h("b", view.turn), ` of ${view.rules.turn_limit}`] : "Setup"),
    h("ol.phases", { "aria-label": "Phase" }, Object.entries(PHASES).map(phase)),
    h(
      "div.tools",
      judgeBadge(),
      tools,
      button("Help", () => showHelp(view.rules), { class: "quiet" }),
    ),
  );
}

export function trail(view) {
  // The game and the turn are in the header already.
  const frames = view.trail.filter((frame) => frame.text && frame.kind !== "match" && frame.kind !== "turn");
  return h(
    "ol.trail",
    { "aria-label": "Where play stands" },
    frames.map((frame) => h("li", frame.text)),
  );
}
