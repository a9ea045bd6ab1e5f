// One step: what a seat was asked, could choose and chose, and what came of it.

import { facts } from "../bits.js";
import { name } from "../book.js";
import { h } from "../dom.js";
import { waiting } from "../panels/decision.js";
import { isUndoable, logLine } from "../panels/log.js";
import { why } from "../sheet.js";
import { duration, moment } from "../times.js";

export function stepPanel(viewer) {
  const { decision, lines, view, undone } = viewer.moment;
  return [
    undone && h("p.warning", "A rewind or a take-back later undid this step."),
    decision && asked(decision),
    tree(
      lines.filter((line) => viewer.shows(line)),
      undone,
    ),
    view.status !== "finished" && h("p.muted", waiting(view)),
  ];
}

function asked({ faction, by, text, rule, blocking, choices, asked_at, deadline, took_ms }) {
  const choice = ({ label, chosen, offered }) => [
    label,
    [h("b", chosen), offered !== chosen && h("p.muted", `Could choose: ${offered}`)],
  ];
  return h(
    "section.explained.was-asked",
    h("div.spread", h("h3", `${name(faction)} ${blocking ? "were asked" : "chose to play"}`), why(rule, "The rule")),
    h("p", text),
    facts([
      ...choices.map(choice),
      took_ms != null && [
        "Took",
        [duration(took_ms / 1000), by === "clock" && ": time ran out, and the default was taken"],
      ],
      asked_at != null && [
        "Deadline",
        deadline ? `${moment(deadline)}, after ${duration((deadline - asked_at) / 1000)}` : "None",
      ],
    ]),
  );
}

/** The step's frames and events, nested by their depth. */
function tree(lines, undone) {
  if (!lines.length) return h("p.muted", "Nothing in this step could be seen from here.");
  const indented = (depth, node) => (depth ? h("div.tree", indented(depth - 1, node)) : node);
  const least = Math.min(...lines.map((line) => line.depth));
  return h(
    "div.frames",
    lines.map((line) =>
      indented(
        line.depth - least,
        line.kind === "frame"
          ? h("p.frame", { class: !line.opened && "earlier" }, line.text)
          : logLine(line, { undone: undone && isUndoable(line) }),
      ),
    ),
  );
}
