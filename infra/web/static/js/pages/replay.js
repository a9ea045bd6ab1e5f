// The replay viewer: any step of a game, through any seat's eyes or with everything open.

import { button, labelled, select } from "../bits.js";
import { name } from "../book.js";
import { h, show } from "../dom.js";
import { mapPanel } from "../map/map.js";
import { contestPanel } from "../panels/contest.js";
import { endingPanel } from "../panels/ending.js";
import { header, trail } from "../panels/header.js";
import { commonsPanel, seatsPanel } from "../panels/seats.js";
import { shieldPanel } from "../panels/shield.js";
import { tabbed } from "../panels/tabs.js";
import { openReview } from "../replay/entry.js";
import { shareTab } from "../replay/sharing.js";
import { stepPanel } from "../replay/step.js";
import { battlesTab, logTab, resetFilters, talkTab } from "../replay/story.js";
import { proofTab, verdictLine } from "../replay/verdict.js";
import { Viewer } from "../replay/viewer.js";
import { PHASES, plain } from "../words.js";
import { plainPage } from "./plain.js";

export async function replayPage(signal, game, step, eyes) {
  const { way, reply } = await openReview(signal, game, "replay");
  const viewer = new Viewer(game, signal, way, reply);
  resetFilters();
  viewer.go(Number(step) || 0, [...reply.seats, "spectator"].includes(eyes) ? eyes : "open");
  const onKey = ({ key, target, altKey }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && !altKey && !target.matches("input, select")) viewer.go(viewer.step + by);
  };
  document.addEventListener("keydown", onKey, { signal });
  show(() => (viewer.moment ? page(viewer) : plainPage(h("p.muted", "Rewinding…"))));
}

function page(viewer) {
  const { view, step } = viewer.moment;
  const shields = view.me ? [view.me] : Object.values(view.everyone);
  const playerOf = (faction) =>
    viewer.outline.names[faction] ?? view.chairs.find((chair) => chair.faction === faction)?.bot?.concat(" bot");
  return h(
    "div.table.replay",
    { "data-step": step },
    header(view, viewer.way.role === "seat" && h("a.button.quiet", { href: `#/game/${viewer.game}` }, "Table")),
    h(
      "div.left",
      contestPanel(view),
      seatsPanel(view, playerOf, null),
      shields.map((own) => shieldPanel(view, own)),
    ),
    h("main.centre", trail(view), mapPanel(view, null)),
    h(
      "div.right",
      controls(viewer),
      tabbed([
        { label: "Step", body: () => [view.status === "finished" && endingPanel(view), stepPanel(viewer)] },
        { label: "Log", body: () => logTab(viewer) },
        { label: "Battles", body: () => battlesTab(viewer) },
        { label: "Talk", body: () => talkTab(viewer) },
        { label: "Piles", body: () => commonsPanel(view) },
        { label: "Proof", body: () => proofTab(viewer) },
        { label: "Share", body: () => shareTab(viewer) },
      ]),
    ),
  );
}

function controls(viewer) {
  const { outline, step, moment } = viewer;
  const key = (glyph, label, act) => button(glyph, act, { "aria-label": label, title: label });
  const marks = outline.marks.map((mark, index) => [
    index,
    (mark.turn ? `Turn ${mark.turn}, ${PHASES[mark.phase]}` : "Setup") + (mark.undone ? " (undone)" : ""),
  ]);
  const eyes = [["open", "All open"], ["spectator", "A spectator"], ...outline.seats.map((seat) => [seat, name(seat)])];
  const sender = (moment.by === "player" && outline.names[moment.actor]) || moment.by;
  return h(
    "section.decision.controls",
    h(
      "div.spread",
      h("h2", `Step ${step} of ${outline.steps}`, moment.undone && h("span.tag.warning", "undone")),
      h("span.muted", moment.actor ? `${name(moment.actor)} (${sender})` : plain(moment.by)),
    ),
    h("input.scrubber", {
      type: "range",
      min: outline.first,
      max: outline.steps,
      value: step,
      "aria-label": "Step",
      oninput: (event) => viewer.go(Number(event.target.value)),
    }),
    h(
      "div.transport",
      key("«", "Previous phase", () => viewer.byPhase(-1)),
      key("‹", "Previous step", () => viewer.go(step - 1)),
      button(viewer.playing ? "Pause" : "Play", () => viewer.togglePlay(), { class: "primary" }),
      key("›", "Next step", () => viewer.go(step + 1)),
      key("»", "Next phase", () => viewer.byPhase(1)),
    ),
    h(
      "div.pair",
      labelled(
        "Go to",
        select(
          marks,
          Math.max(
            0,
            outline.marks.findLastIndex((mark) => mark.step <= step),
          ),
          (index) => viewer.go(outline.marks[index].step),
        ),
      ),
      labelled(
        "Seen by",
        select(eyes, viewer.eyes, (chosen) => viewer.go(step, chosen)),
      ),
    ),
    verdictLine(viewer),
    viewer.way.role === "judge" &&
      outline.status !== "finished" &&
      h("a.button", { href: `#/desk/${viewer.game}/${step}` }, "Rewind to here, or make another ruling"),
  );
}
