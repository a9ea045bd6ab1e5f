// Standing orders: what a seat does in each kind of response window, and in an auction.

import { button, select, sender } from "../bits.js";
import { name } from "../book.js";
import { h, then } from "../dom.js";
import { keep, keysOf } from "../keyring.js";
import { why } from "../sheet.js";
import { capital, listed, word } from "../words.js";

const CHOICES = ["ask", "ask_if_able", "play", "pass"];
// Whether the table waits then depends on the hand.
const TELLS = ["ask_if_able", "play"];
const TELL = "Can be a tell: the table stops only when you hold the card.";
const MOST_MISSED = 2;

const give = (table, window, choice) => table.play("set_order", { window, choice });
const orderFor = ({ me }, window) => (me.orders[window.id] ?? me.orders[window.group])?.choice;
/** To be asked without a card hides the card from people, and is wasted on bots. */
const askMe = (table) => (table.desk.amongPeople ? "ask" : "ask_if_able");

async function withdraw(table, windows) {
  for (const id of new Set(windows.flatMap((each) => [each.id, each.group])))
    if (id in table.view.me.orders) await give(table, id, "withdraw");
}

/** Under a card in hand: when its holder will be asked, and the way to be asked oftener. */
export function cardOrders(table, card) {
  const { view } = table;
  const windows = view.windows.filter((each) => each.cards.includes(card));
  if (!windows.length || !table.standing("set_order")) return null;
  const booked = windows.filter((each) => each.booked_in.length);
  const others = windows.filter((each) => !booked.includes(each));
  const skipped = others.filter((each) => each.routine || orderFor(view, each) === "pass");
  const always = skipped.every((each) => (orderFor(view, each) ?? "pass") !== "pass");
  const flip = async () => {
    // An order for one window outranks the order for its group.
    await withdraw(table, skipped);
    for (const id of new Set(always ? [] : skipped.map((each) => each.group || each.id)))
      await give(table, id, askMe(table));
  };
  return h(
    "div.card-orders",
    others.length > 0 && h("p", whenAsked(view, others, always)),
    skipped.length > 0 &&
      sender([h("span.switch"), "Ask me at every chance"], flip, {
        role: "switch",
        "aria-checked": always,
        disabled: table.busy,
      }),
    booked.length > 0 && bookings(table, booked),
  );
}

function whenAsked(view, windows, always) {
  const ordered = (choice) => windows.filter((each) => orderFor(view, each) === choice);
  if (ordered("pass").length) return h("span.warning", "By your order you pass at some or all of its chances.");
  if (ordered("play").length) return h("span.warning", "By your order it may be played without asking you.");
  if (always) return "You will be asked when you can play it.";
  return windows.length > 1 ? "You will be asked when a chance concerns you." : "Its chances go by unless you ask.";
}

/** A card whose moment comes in phase after phase is played by choosing one of them ahead. */
function bookings(table, windows) {
  const moments = windows.flatMap((each) => each.booked_in.filter((phase) => `${each.id}/${phase}` in table.view.me.orders));
  return [
    moments.length > 0 && h("p", `Its moment is set for: ${listed(moments.map(name))}.`),
    table.standing("book_window") &&
      button("Choose its moment", () => table.desk.open("book_window"), { class: "book", disabled: table.busy }),
  ];
}

/** Chances that went by unasked although a card in hand fitted, each with the way to be asked next time. */
export function missedChances(table) {
  const { view, feed, game } = table;
  if (!table.standing("set_order")) return null;
  const { waived = [] } = keysOf(game);
  const cards = new Map();
  for (const { type, window, card } of feed.filter(({ turn }) => turn >= view.turn - 1).flatMap((each) => each.events))
    if (type === "chance_missed" && view.me.hand.includes(card) && !waived.includes(window)) {
      cards.delete(window);
      cards.set(window, card);
    }
  const missed = [...cards.keys()]
    .map((id) => view.windows.find((each) => each.id === id))
    .filter((each) => each && !orderFor(view, each));
  const row = (each) =>
    h(
      "li.spread",
      h("span", h("b", name(cards.get(each.id))), each.name !== name(cards.get(each.id)) && `: ${each.name}`),
      sender("Ask me next time", () => give(table, each.id, askMe(table)), { disabled: table.busy }),
    );
  const waive = then(() => keep(game, { waived: [...waived, ...missed.map((each) => each.id)] }));
  return (
    missed.length > 0 &&
    h(
      "section.missed",
      h("div.spread", h("h3", "You could have played"), button("Dismiss", waive, { class: "link" })),
      h("ul", missed.slice(-MOST_MISSED).toReversed().map(row)),
    )
  );
}

/** Beside an empty question that comes only by the seat's own order: the way to end that order. */
export function stopAsking(table, prompt) {
  const { view } = table;
  const ordered = view.windows.filter(
    (each) => [each.id, each.group].includes(prompt.name) && each.routine && orderFor(view, each) === "ask",
  );
  return (
    ordered.length > 0 &&
    sender("Stop asking me at every chance", () => withdraw(table, ordered), { class: "quiet", disabled: table.busy })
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
  const row = (id, label, unordered, rule) => {
    const own = me.orders[id]?.choice;
    const choices = [["withdraw", unordered], ...CHOICES.map((choice) => [choice, word(choice, "set_order")])];
    return h(
      "li.order",
      h("span", capital(label), " ", rule && why(rule, "Rule")),
      select(choices, own ?? "withdraw", (choice) => give(table, id, choice), { "aria-label": label, disabled: table.busy }),
      TELLS.includes(own) && table.desk.amongPeople && h("p.warning", TELL),
    );
  };
  const rows = (group) =>
    h(
      "ul",
      windows
        .filter((each) => each.group === group)
        .map((each) => row(each.id, each.name, group in me.orders ? "As for all of them" : byDefault(each), each.rule)),
    );
  const groups = new Set(windows.flatMap((each) => each.group || []));
  return [
    skipSwitch(table),
    h(
      "p.muted",
      "Some cards are played in a response window, in the middle of another seat's action. ",
      table.desk.amongPeople
        ? "When one concerns you, you are asked whatever you hold, so a pause gives nothing away. Your orders are private, but the two marked * can be a tell."
        : "When one concerns you and you can play, you are asked.",
    ),
    [...groups].map((group) => [
      h("ul", row(group, word(group, "set_order"), "Default: when it concerns me")),
      h("details", h("summary", `${name(group)}, one by one`), rows(group)),
    ]),
    rows(""),
  ];
}

function byDefault(window) {
  if (window.booked_in.length) return "Default: at a moment I choose";
  if (!window.default.startsWith("ask")) return `Default: ${window.default === "play" ? "play it if I can" : "pass"}`;
  return window.routine ? "Default: when it concerns me" : "Default: ask me";
}
