// A game's page: its lobby until it starts, and then the table.

import { button } from "../bits.js";
import { h, redraw, show } from "../dom.js";
import { picking } from "../editor/picking.js";
import { LiveTable } from "../live.js";
import { mapPanel } from "../map/map.js";
import { contestPanel } from "../panels/contest.js";
import { dealingsPanel, dealsToAnswer } from "../panels/dealings.js";
import { anyTimePanel, decisionPanel } from "../panels/decision.js";
import { header, trail } from "../panels/header.js";
import { logPanel } from "../panels/log.js";
import { showMenu } from "../panels/menu.js";
import { biddingOrder, cardOrders, ordersPanel } from "../panels/orders.js";
import { recapPanel } from "../panels/recap.js";
import { commonsPanel, seatsPanel } from "../panels/seats.js";
import { shieldPanel } from "../panels/shield.js";
import { tabbed } from "../panels/tabs.js";
import { talkPanel, unread } from "../panels/talk.js";
import { lobby } from "./lobby.js";
import { plainPage, shutOut, sorry } from "./plain.js";

export function gamePage(signal, game) {
  const table = new LiveTable(game, signal);
  const ticking = setInterval(() => table.deadline && redraw(), 1000);
  signal.addEventListener("abort", () => clearInterval(ticking));
  let attended = null;
  show(() => {
    if (table.problem)
      return sorry(
        table.problem.barred ? "You have no seat at this table" : "This game cannot be opened",
        shutOut(table.problem),
      );
    if (!table.view)
      return plainPage(
        h("p.muted", table.connected ? "Finding your table…" : "The server cannot be reached. Trying again…"),
      );
    if (table.view.status === "lobby") return lobby(table);
    document.title = table.question && !table.answersAlone ? "● Your move · kanly" : "kanly";
    if (table.draft !== attended && table.draft?.settled && !table.answersAlone)
      queueMicrotask(() => attend((attended = table.draft)));
    return page(table);
  });
}

/** Bring a new question to the keyboard, unless the player is busy elsewhere on the page. */
function attend({ prompt }) {
  const idle = document.activeElement === document.body || document.activeElement.closest(".decision");
  if (idle || !prompt.blocking) document.getElementById("question")?.focus({ preventScroll: prompt.blocking });
  document.querySelector(".right")?.scrollTo(0, 0);
  // A phone cannot show everything. What the question is about comes into sight, and then as much of it as fits.
  const wanted = document.querySelector(".lit") ? [".centre", "#question"] : [".contest", ".decision"];
  if (idle) for (const part of wanted) document.querySelector(part)?.scrollIntoView({ block: "nearest" });
}

function page(table) {
  const { view, draft } = table;
  return h(
    "div.table",
    { key: table.game, "data-game": table.game },
    header(
      view,
      button("Game", () => showMenu(table), { class: "quiet" }),
    ),
    h(
      "div.left",
      seatsPanel(view, (faction) => table.playerOf(faction)),
      view.me && shieldPanel(view, view.me, (card) => [cardOrders(table, card), playButton(table, card)]),
    ),
    h("main.centre", trail(view), mapPanel(view, draft && !table.busy ? picking(draft) : null, table.arrivals)),
    h(
      "div.right",
      !table.connected &&
        view.status !== "finished" &&
        h("p.warning.offline", { role: "status" }, "The connection dropped. Reconnecting; nothing is lost."),
      table.disputed &&
        h(
          "p.warning",
          { role: "alert" },
          "This game's history no longer holds the link that you were shown. Your proof is under Game.",
        ),
      contestPanel(view),
      biddingOrder(table),
      decisionPanel(table),
      anyTimePanel(table),
      !view.battle && recapPanel(table),
      tabbed([
        { label: "Log", body: () => logPanel(table.feed, table.actedAt) },
        { label: "Talk", body: () => talkPanel(table), count: unread(table) },
        { label: "Deals", body: () => dealingsPanel(table), count: dealsToAnswer(view) },
        view.me && view.status === "running" && { label: "Orders", body: () => ordersPanel(table) },
        { label: "Piles", body: () => commonsPanel(view) },
      ]),
    ),
  );
}

/** An any-time card's standing prompt bears the card's name. */
const playButton = (table, card) =>
  table.standing(card) && button("Play now", () => table.open(card), { disabled: table.busy });
