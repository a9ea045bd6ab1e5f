// Standing orders: what a seat does in each kind of response window.

import { button, section, select, sender } from "../bits.js";
import { h } from "../dom.js";
import { why } from "../sheet.js";
import { capital, listed, word } from "../words.js";

const CHOICES = [
  ["pass", "Pass"],
  ["ask", "Ask me"],
  ["play", "Play if I can"],
];

const give = (table, window, choice) => table.play("set_order", { window, choice });

/** Under a card in hand: the windows that it fits, and one switch to be asked in them. */
export function cardOrders(table, card) {
  const windows = table.view.windows.filter((each) => each.cards.includes(card));
  if (!windows.length || !table.standing("set_order")) return null;
  const asked = windows.some((each) => each.order !== "pass");
  const where = [...new Set(windows.map((each) => (each.group ? "any rival's power" : each.name)))];
  const flip = async () => {
    const choice = asked ? "pass" : "ask";
    for (const id of new Set(windows.map((each) => each.group || each.id))) await give(table, id, choice);
    // An order for one window outranks the order for its group.
    for (const each of windows)
      if (each.group && each.id in table.view.me.orders) await give(table, each.id, "withdraw");
  };
  return h(
    "div.card-orders",
    sender([h("span.switch"), "Ask me when I can play it"], flip, {
      role: "switch",
      "aria-checked": asked,
      disabled: table.busy,
    }),
    h("p", { class: !asked && "warning" }, asked ? `You are asked for: ${listed(where)}.` : "Off: you pass unasked."),
  );
}

export function ordersPanel(table) {
  const { windows, me } = table.view;
  if (!table.standing("set_order")) return h("p.muted", "At this table every seat is asked in every response window.");
  const row = (id, label, order, rule) =>
    h(
      "li.order",
      h("span", capital(label), " ", why(rule, "Rule")),
      select(CHOICES, order, (choice) => give(table, id, choice), { "aria-label": label, disabled: table.busy }),
    );
  const rows = (grouped) =>
    h(
      "ul",
      windows
        .filter((each) => Boolean(each.group) === grouped)
        .map((each) => row(each.id, each.name, each.order, each.rule)),
    );
  const bidding = me.orders.bidding;
  return [
    h(
      "p.muted",
      "Some cards are played in a response window, in the middle of another seat's action. Your orders are private. The table pauses whenever you are asked, so asking with no card in hand is a good bluff.",
    ),
    bidding &&
      section(
        "Bidding",
        h(
          "div.spread",
          `${word(bidding.choice)}${bidding.limit ? ` up to ${bidding.limit}` : ""}, until the end of the ${bidding.until}.`,
        ),
        table.standing("set_bid_order") &&
          button("Ask me again", () => table.play("set_bid_order", { choice: "withdraw" }), { disabled: table.busy }),
      ),
    h("ul", row("karama", "Karama, against any rival's power", me.orders.karama?.choice ?? "pass", "KAR-1")),
    rows(false),
    h("details", h("summary", "Karama, power by power"), rows(true)),
  ];
}
