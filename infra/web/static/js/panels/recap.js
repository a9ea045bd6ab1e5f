// The seat's own battles, each with its losses. Against bots a battle is over the moment the plans are sealed.

import { badge, button, dismiss, factionTag } from "../bits.js";
import { name } from "../book.js";
import { h } from "../dom.js";
import { openSheet } from "../sheet.js";
import { figure } from "../words.js";
import { planFacts } from "./contest.js";

// A player is asked little or nothing in these, and may not have looked up yet.
const OPENING = ["storm", "spice_blow", "charity"];

/** Each stays until it is dismissed, or the player has answered something well into a later turn. */
export function recaps(table) {
  const { view, feed, marks } = table;
  const answered = feed[table.actedAt - 1] ?? { turn: view.turn - 1 };
  const since = answered.turn - OPENING.includes(answered.phase);
  const mine = table.battles.filter(
    (battle) =>
      battle.end_cursor > marks.get("battles") &&
      battle.turn >= since &&
      !table.isUndone(battle.end_cursor) &&
      battle.sides.some((side) => side.members.includes(view.seat)),
  );
  return (
    mine.length > 0 &&
    h(
      "div.item.recaps",
      h(
        "div.words",
        mine.map((battle) => recap(battle, view.seat)),
      ),
      dismiss(() => marks.set("battles", mine.at(-1).end_cursor)),
    )
  );
}

function recap(battle, seat) {
  const won = battle.sides.find((side) => side.members.includes(seat)).members.includes(battle.winner);
  const losses = (side) =>
    h("span.losses", badge(side.faction), h("span.unseen", name(side.faction)), side.losses.text);
  return button(
    [
      h("span.verdict-line", h("b", won ? "You won. " : "You lost. "), battle.text, " ", h("u", "Plans")),
      battle.sides.map(losses),
    ],
    () => showBattle(battle),
    { class: ["recap", won && "won"] },
  );
}

function showBattle({ territory, turn, text, winner, sides, aftermath }) {
  const side = ({ faction, members, plan, total, bonuses = [], losses }) =>
    h(
      "div.side",
      { class: winner === faction && "winner" },
      members.map((member) => h("div", factionTag(member))),
      plan && planFacts({ dial: 0, ...plan }),
      bonuses.map((bonus) => h("p.muted", bonus)),
      total != null && h("p", "Total ", h("b", figure(total))),
      h("p", losses.text),
    );
  openSheet(
    `Battle in ${name(territory)}, turn ${turn}`,
    h("p", text),
    h("div.sides", sides.map(side)),
    aftermath.map((sentence) => h("p", sentence)),
  );
}
