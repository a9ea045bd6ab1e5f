// Keeping up with the server, without asking it too often.

import { pause } from "./api.js";
import { redraw } from "./dom.js";
import { notice } from "./notice.js";

const EVERY_MS = 5000;

/** Gives {reply, problem, again()}, which `read` fills now and then, for as long as the reply `mayChange`. */
export function polled(read, signal, mayChange = () => true) {
  let newest;
  const state = {
    async again() {
      const reading = (newest = read());
      const outcome = await reading.then(
        (reply) => ({ reply, problem: null }),
        (problem) => ({ problem }),
      );
      if (reading !== newest || signal.aborted) return;
      if (outcome.problem?.unreachable) notice(outcome.problem);
      else Object.assign(state, outcome);
      newest = null;
      redraw();
    },
  };
  const due = () => !document.hidden && !newest && (!state.reply || mayChange(state.reply)) && state.again();
  const timer = setInterval(due, EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  for (const event of ["focus", "visibilitychange"]) addEventListener(event, due, { signal });
  state.again();
  return state;
}

/** Gives a function that runs `work` at once, or if it has just run, once more after a rest. */
export function rested(work, ms, signal) {
  let due = false;
  let running = false;
  return async () => {
    due = true;
    if (running) return;
    running = true;
    while (due && !signal.aborted) {
      due = false;
      await work();
      await pause(ms);
    }
    running = false;
  };
}
