// Standing orders: what a seat does in each kind of response window.

import { button, select, sender } from "../bits.js";
import { h } from "../dom.js";
import { why } from "../sheet.js";
import { capital, listed } from "../words.js";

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
  // A faction's own window asks it from the start, which must not pass for being asked in all of them.
  const asking = windows.filter((each) => each.order !== "pass");
  const asked = asking.length === windows.length;
  const wholeGroup = (group) => group && windows.every((each) => each.group !== group || asking.includes(each));
  const where = listed(new Set(asking.map((each) => (wholeGroup(each.group) ? "any rival's power" : each.name))));
  const state = asking.length ? `You are asked ${asked ? "" : "only "}for: ${where}.` : "Off: you pass unasked.";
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
    h("p", { class: !asked && "warning" }, state),
  );
}

/** Beside a question: ways to pass that also save the player from being asked it again. */
export function lastingPasses(table, { prompt, noChoice }) {
  const lasting = (label, note, act) => sender([label, h("small", note)], act, { class: "quiet" });
  const sitOut = (until) => () => table.order("set_bid_order", { choice: "pass", until });
  const bidding = prompt.name === "bid" && table.standing("set_bid_order");
  return [
    bidding && lasting("Drop out", "for this card", sitOut("lot")),
    bidding && lasting("Sit out", "all cards this turn", sitOut("phase")),
    noChoice &&
      !table.desk.settings.skipping &&
      lasting("Answer for me", "whenever I have no choice", () => table.desk.set({ skipping: true })),
  ].filter(Boolean);
}

function skipSwitch({ desk }) {
  const check = (setting, ...label) => {
    const onchange = (event) => desk.set({ [setting]: event.target.checked });
    return h("label.check", h("input", { type: "checkbox", checked: desk.settings[setting], onchange }), h("span", label));
  };
  return h(
    "div",
    check("skipping", "Answer for me whenever I have no choice"),
    desk.settings.skipping &&
      check(
        "skippingAway",
        "Also while I am away from this page",
        h("span.option-note", "Can be a tell: the table then waits long only when you could play."),
      ),
  );
}

/** The order for bidding that is in force, and the way to withdraw it. */
export function biddingOrder(table) {
  const order = table.view.me?.orders.bidding;
  if (!order) return null;
  const what = order.choice === "bid" ? `You bid up to ${order.limit}` : "You pass";
  return h(
    "p.spread.bidding-order",
    `${what} on ${order.until === "lot" ? "this card" : "all cards this turn"}.`,
    table.standing("set_bid_order") &&
      button("Ask me again", () => table.play("set_bid_order", { choice: "withdraw" }), { disabled: table.busy }),
  );
}

export function ordersPanel(table) {
  const { windows, me } = table.view;
  if (!table.standing("set_order"))
    return [skipSwitch(table), h("p.muted", "At this table every seat is asked in every response window.")];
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
  return [
    skipSwitch(table),
    h(
      "p.muted",
      "Some cards are played in a response window, in the middle of another seat's action. Your orders are private. The table pauses whenever you are asked, so asking with no card in hand is a good bluff.",
    ),
    h("ul", row("karama", "Karama, against any rival's power", me.orders.karama?.choice ?? "pass", "KAR-1")),
    rows(false),
    h("details", h("summary", "Karama, power by power"), rows(true)),
  ];
}
