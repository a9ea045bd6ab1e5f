// A message across the top of the page, for something that went wrong. It goes when the trouble is over.

import { pause, whenReached } from "./api.js";
import { button } from "./bits.js";
import { h, patch } from "./dom.js";
import { why } from "./sheet.js";

const RETRY_MS = 3000;

let shown = null;

export function notice(problem) {
  shown = problem;
  const dismiss = button("Dismiss", () => notice(null), { class: "quiet" });
  patch(document.getElementById("notices"), [
    problem ? h("p.notice", h("span", problem.message, " ", problem.rule && why(problem.rule)), dismiss) : "",
  ]);
}

/** Say that the server is away, and keep trying until it is back. */
export async function persist(attempt, signal) {
  while (!signal?.aborted) {
    try {
      return await attempt();
    } catch (problem) {
      if (!signal?.aborted) notice(problem);
      if (!problem.unreachable) break;
      await pause(RETRY_MS);
    }
  }
  // The page that asked has gone, or has nothing to go on with.
  return new Promise(() => {});
}

/** The reply, or {problem} if the server refuses. While the server is away, it waits. */
export const outcomeOf = (attempt, signal) =>
  persist(() => attempt().catch((problem) => (problem.unreachable ? Promise.reject(problem) : { problem })), signal);

/** A refusal is about one attempt. It is over once the player does something else, or is asked something else. */
export const moveOn = () => shown && !shown.unreachable && notice(null);

whenReached(() => shown?.unreachable && notice(null));
for (const event of ["click", "input"]) document.getElementById("page").addEventListener(event, moveOn, true);
