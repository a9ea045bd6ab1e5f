// A message across the top of the page, for something that went wrong.

import { button } from "./bits.js";
import { h, patch } from "./dom.js";
import { why } from "./sheet.js";

export function notice(problem) {
  const dismiss = button("Dismiss", () => notice(null), { class: "quiet" });
  patch(document.getElementById("notices"), [
    problem ? h("p.notice", h("span", problem.message, " ", problem.rule && why(problem.rule)), dismiss) : "",
  ]);
}
