// What the player must not miss: rulings, whispers, deals, their own battles and the newest lines of the log.
// It is on the screen wherever the page is scrolled to, and whoever holds the seat.

import { badge, button, dismiss, spice } from "../bits.js";
import { name } from "../book.js";
import { h, then } from "../dom.js";
import { keep, keysOf } from "../keyring.js";
import { openSheet } from "../sheet.js";
import { counted, PHASES } from "../words.js";
import { latestLines, RULINGS } from "./log.js";
import { proofSection } from "./menu.js";
import { openBusiness } from "./procedure.js";
import { recaps } from "./recap.js";
import { showTab } from "./tabs.js";
import { replyTo } from "./talk.js";

const DEAL_ANSWERS = new Set(["deal_struck", "deal_ended", "deal_cancel_asked"]);
const MOST = 2;

export function newsPanel(table) {
  return h(
    "section.news",
    { "aria-label": "News" },
    bearings(table.view),
    h(
      "div.items",
      { "aria-live": "polite" },
      troubles(table),
      rulings(table),
      openBusiness(table).map(({ words, buttons }) => item("proposal", words, buttons)),
      answers(table),
      whispers(table),
      dealings(table),
      timeouts(table),
      recaps(table),
    ),
    latestLines(table, () => showTab("Log")),
  );
}

/** On a phone the bar and the shield are often out of sight. */
function bearings({ me, turn, phase, status }) {
  if (!me || status === "finished") return null;
  return button(
    [
      h("span", badge(me.faction), " ", h("b", name(me.faction))),
      h("span", spice(me.spice), " · ", counted(me.hand.length, "card")),
      h("span.muted", turn ? `Turn ${turn}, ${PHASES[phase]}` : "Setup"),
    ],
    () => document.querySelector(".shield").scrollIntoView(),
    { class: "bearings" },
  );
}

/** Whether someone waits for this player to read something. */
export const isAddressed = (table) =>
  unreadWhispers(table).length + unreadDealings(table).length > 0 ||
  table.procedure.proposals.some((each) => each.may_vote);

const item = (kind, body, ...buttons) => h(`div.item.${kind}`, h("div.words", body), buttons);
const more = (all) => all.length > MOST && h("p.muted", `And ${all.length - MOST} before.`);

/** Dismissing one of a kind dismisses those before it too. */
const dismissing = (table, mark, unread) => dismiss(() => table.marks.set(mark, unread.at(-1).cursor));

function troubles(table) {
  const { view } = table;
  const proof = () => openSheet("The history has changed", proofSection(table));
  return [
    !table.connected &&
      view.status !== "finished" &&
      item("trouble.offline", "The connection dropped. Reconnecting; nothing is lost."),
    table.lostSeat &&
      item("trouble", "Your seat's key no longer works, so you are watching. Ask the judge for a new link."),
    table.proof.disputed &&
      item(
        "trouble.disputed",
        "The game's history no longer holds the link that you were shown: moves were lost in a restore, or rewritten. Play goes on from here.",
        button("Your proof", proof, { class: "quiet" }),
      ),
  ];
}

function rulings(table) {
  const { seat, chairs } = table.view;
  const alone = chairs.every((chair) => chair.bot || chair.faction === seat);
  // Nobody needs to be told what they have just done themselves.
  const isNews = ({ type, faction, by, why, how, agreed }) => {
    if (type === "proposal_closed") return by === seat && ["refused", "lapsed"].includes(how);
    if (type === "seat_vacated") return faction !== by;
    if (["clock_called", "chair_handed_over", "player_came_back"].includes(type)) return why || faction !== seat;
    return RULINGS.has(type) && !(agreed === true && alone);
  };
  const all = table.eventsAfter(0).filter(isNews);
  const pause = table.view.status === "paused" && all.findLast(({ type }) => type === "game_paused");
  const unread = all.filter((each) => each !== pause && each.cursor > table.marks.get("rulings"));
  const line = ({ text, type }) =>
    h("p", text, type === "game_rewound" && h("span.muted", " What was undone is struck out in the log."));
  return [
    unread.length > 0 &&
      item("ruling", [unread.slice(-MOST).map(line), more(unread)], dismissing(table, "rulings", unread)),
    pause && item("ruling", line(pause)),
  ];
}

/** The judge's answers to this seat's calls. They can come in any order, so each is dismissed by itself. */
function answers({ game, calls }) {
  const { answersRead = [] } = keysOf(game);
  const read = (call) => then(() => keep(game, { answersRead: [...answersRead, call] }));
  return calls?.reply
    ?.filter(({ call, answer }) => answer && !answersRead.includes(call))
    .map(({ call, answer }) => item("ruling", `The judge answers your call: “${answer}”`, dismiss(read(call))));
}

function timeouts(table) {
  const unread = table
    .eventsAfter(table.marks.get("timeouts"))
    .filter(({ type, faction }) => type.startsWith("clock_ran_out") && faction === table.view.seat);
  const times = unread.length > 1 ? ` ${unread.length} times` : "";
  return (
    unread.length > 0 &&
    item("timeout", `Your time ran out${times}, and the safe default was taken.`, dismissing(table, "timeouts", unread))
  );
}

const unreadWhispers = (table) =>
  table
    .eventsAfter(Math.max(table.marks.get("talk"), table.marks.get("whispers")))
    .filter(({ type, to, words }) => type === "whispered" && to === table.view.seat && words);

function whispers(table) {
  const unread = unreadWhispers(table);
  const line = ({ faction, words }) =>
    h("p.clamped", badge(faction), h("b", ` ${name(faction)}, to you alone: `), words);
  return (
    unread.length > 0 &&
    item(
      "whisper",
      [unread.slice(-MOST).map(line), more(unread)],
      button("Reply", () => replyTo(table, unread.at(-1).faction), { class: "quiet" }),
      dismissing(table, "whispers", unread),
    )
  );
}

/** Proposals and offers that are still open to this seat, and the other side's answers to its deals. */
function unreadDealings(table) {
  const { seat, deals, me, status } = table.view;
  if (!seat || status === "finished") return [];
  const mine = (id) =>
    table
      .eventsAfter(0)
      .some(({ type, deal, faction, to }) => type === "deal_proposed" && deal === id && [faction, to].includes(seat));
  return table.eventsAfter(table.marks.get("deals")).filter((event) => {
    if (table.isUndone(event.cursor)) return false;
    if (event.type === "deal_proposed") return event.to === seat && deals[event.deal]?.struck === false;
    if (event.type === "offer_made")
      return event.to === seat && me.offers.some(({ by, kind }) => by === event.by && kind === event.kind);
    return DEAL_ANSWERS.has(event.type) && event.faction !== seat && mine(event.deal);
  });
}

function dealings(table) {
  const unread = unreadDealings(table);
  const line = ({ type, faction, by, text, terms, spice: asked }) =>
    h(
      "p.clamped",
      badge(faction ?? by),
      type === "deal_proposed"
        ? [h("b", ` ${name(faction)} propose a deal`), asked > 0 && [", for ", spice(asked)], ": ", terms]
        : ` ${text}`,
    );
  return (
    unread.length > 0 &&
    item(
      "dealing",
      [unread.slice(-MOST).map(line), more(unread)],
      button("Open", () => showTab("Deals"), { class: "quiet" }),
      dismissing(table, "deals", unread),
    )
  );
}
