// A game's page: its lobby until it starts, and then the table.

import { button } from "../bits.js";
import { h, redraw, show } from "../dom.js";
import { picking } from "../editor/picking.js";
import { reveal } from "../editor/sight.js";
import { hasNoChoice } from "../editor/values.js";
import { LiveTable } from "../live.js";
import { mapPanel } from "../map/map.js";
import { contestPanel } from "../panels/contest.js";
import { dealingsPanel, dealsToAnswer } from "../panels/dealings.js";
import { anyTimePanel, decisionPanel } from "../panels/decision.js";
import { header, trail } from "../panels/header.js";
import { endingPanel } from "../panels/ending.js";
import { logPanel } from "../panels/log.js";
import { showMenu } from "../panels/menu.js";
import { isAddressed, newsPanel } from "../panels/news.js";
import { biddingOrder, cardOrders, ordersPanel } from "../panels/orders.js";
import { procedurePanel } from "../panels/procedure.js";
import { commonsPanel, seatsPanel } from "../panels/seats.js";
import { shieldPanel } from "../panels/shield.js";
import { tabbed } from "../panels/tabs.js";
import { talkPanel, unread } from "../panels/talk.js";
import { doubling } from "../panels/terms.js";
import { whenSeen } from "../seen.js";
import { lobby } from "./lobby.js";
import { plainPage, shutOut, sorry } from "./plain.js";

export function gamePage(signal, game) {
  const table = new LiveTable(game, signal);
  const ticking = setInterval(() => table.deadline && redraw(), 1000);
  signal.addEventListener("abort", () => clearInterval(ticking));
  let attended = null;
  let ended = false;
  show(() => {
    if (table.leaving) return plainPage(h("p.muted", "Leaving the table…"));
    if (table.problem)
      return sorry(
        table.problem.barred ? "You have no seat at this table" : "This game cannot be opened",
        shutOut(table.problem),
      );
    if (!table.view)
      return plainPage(
        h("p.muted", table.connected ? "Finding your table…" : "The server cannot be reached. Trying again…"),
      );
    if (table.view.status === "closed")
      return sorry("This table is closed", "The game was called off before it began.");
    if (table.view.status === "lobby") return lobby(table);
    document.title = [
      table.question && !table.desk.answersAlone && "● Your move",
      isAddressed(table) && "✉ For you",
      "kanly",
    ]
      .filter(Boolean)
      .join(" · ");
    queueMicrotask(clearTheNews);
    if (table.desk.draft !== attended && table.desk.draft?.settled && !table.desk.answersAlone)
      queueMicrotask(() => attend((attended = table.desk.draft)));
    if (table.view.status === "finished" && !ended) scrollTo(0, 0);
    ended = table.view.status === "finished";
    return page(table);
  });
}

/** On a phone the news lies over the top of the page. Nothing is scrolled to beneath it. */
function clearTheNews() {
  document.documentElement.style.setProperty("--news", `${document.querySelector(".news")?.offsetHeight ?? 0}px`);
}

/** Bring a new question to the keyboard, unless the player is busy elsewhere on the page. */
function attend({ prompt, fields }) {
  const idle = document.activeElement === document.body || document.activeElement.closest(".decision");
  if (idle || !prompt.blocking) document.getElementById("question")?.focus({ preventScroll: prompt.blocking });
  document.querySelector(".asked")?.scrollTo(0, 0);
  // A phone cannot show everything. What the question is about comes into sight, and then as much of it as fits.
  const wanted = document.querySelector(".lit") ? [".centre", "#question"] : [".contest", ".decision"];
  if (!idle) return;
  for (const part of wanted) document.querySelector(part)?.scrollIntoView({ block: "nearest" });
  // The buttons would cover the first choice. A long one is left there, as showing it would hide the map.
  const first = fields.find((field) => !hasNoChoice(field));
  if (first && first.type !== "force_group" && document.querySelector(".lit")) reveal([first]);
}

function page(table) {
  const { view } = table;
  const { draft } = table.desk;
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
      doubling(table),
      view.me && shieldPanel(view, view.me, (card) => [cardOrders(table, card), playButton(table, card)]),
    ),
    newsPanel(table),
    h("main.centre", trail(view), mapPanel(view, draft && !table.busy ? picking(draft) : null, table.arrivals)),
    h(
      "div.right",
      h(
        "div.asked",
        view.status === "finished"
          ? ending(table)
          : [contestPanel(view), biddingOrder(table), decisionPanel(table), anyTimePanel(table), procedurePanel(table)],
      ),
      tabbed([
        { label: "Log", body: () => logPanel(table) },
        { label: "Talk", body: () => talkPanel(table), count: unread(table) },
        { label: "Deals", body: () => deals(table), count: dealsToAnswer(view) },
        view.me && view.status === "running" && { label: "Orders", body: () => ordersPanel(table) },
        { label: "Piles", body: () => commonsPanel(view) },
      ]),
    ),
  );
}

function deals(table) {
  const read = () => isAddressed(table) && table.marks.set("deals", table.view.cursor);
  return h("div.stack", whenSeen(read), dealingsPanel(table));
}

const ending = ({ view, game, league }) =>
  endingPanel(
    view,
    h("a.button.primary", { href: `#/replay/${game}` }, "Watch the replay"),
    h("a.button", { href: `#/result/${game}` }, "Share the result"),
    league && h("a.button", { href: `#/league/${league}` }, "Standings"),
    h("a.button.quiet", { href: "/" }, "New game"),
  );

/** An any-time card's standing prompt bears the card's name. */
const playButton = (table, card) =>
  table.standing(card) && button("Play now", () => table.desk.open(card), { disabled: table.busy });
