// The latest battle, from the feed. Against bots a battle is over the moment the plans are sealed.

import { button, factionTag } from "../bits.js";
import { name } from "../book.js";
import { h, then } from "../dom.js";
import { planFacts } from "./contest.js";
import { logLine } from "./log.js";

let dismissed = null;

/** The seat's latest battle, until it is dismissed or the next turn's auction begins. */
export function recapPanel({ view, feed, game }) {
  const recent = feed
    .filter((entry) => entry.turn >= view.turn - 1)
    .flatMap((entry) => entry.events.map((event) => ({ ...event, cursor: entry.cursor })));
  const mine = recent.findLastIndex((event) => event.type === "plan_revealed" && event.faction === view.seat);
  const start = recent.findLastIndex((event, index) => index < mine && event.type === "battle_began");
  const end = recent.findIndex((event, index) => index > mine && event.type === "battle_ended");
  const movedOn = recent.slice(end).some((event) => event.type === "phase_began" && event.phase === "revival");
  if (start < 0 || end < 0 || movedOn || dismissed === `${game}/${recent[end].cursor}`) return null;
  const events = recent.slice(start, end);
  const verdict = events.find((event) => event.type === "battle_decided");
  const side = ({ faction, plan }) =>
    h(
      "div.side",
      { class: verdict?.winner === faction && "winner" },
      h("div", factionTag(faction)),
      planFacts({ dial: 0, ...plan }),
    );
  return h(
    "section.contest.recap",
    h(
      "div.spread",
      h("h3", `Your battle in ${name(events[0].territory)}`),
      button(
        "Dismiss",
        then(() => (dismissed = `${game}/${recent[end].cursor}`)),
        { class: "link" },
      ),
    ),
    h("div.sides", events.filter((event) => event.type === "plan_revealed").map(side)),
    h(
      "div",
      events.filter((event) => ["battle_decided", "leader_killed"].includes(event.type)).map((event) => logLine(event)),
    ),
  );
}
