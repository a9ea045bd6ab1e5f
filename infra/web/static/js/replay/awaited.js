// A panel's body that has to be fetched first.

import { button } from "../bits.js";
import { h } from "../dom.js";

/** `read` is what `Viewer.read` gives. */
export function awaited({ reply, problem, retry }, draw, meanwhile = "Reading…") {
  if (problem) return h("p.warning", problem.message, " ", button("Try again", retry, { class: "link" }));
  return reply ? draw(reply) : h("p.muted", meanwhile);
}
