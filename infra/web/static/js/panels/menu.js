// A table's sheet: its terms, what can be proposed, the seat's link and proof, and handing the seat to a bot.

import { button, sender } from "../bits.js";
import { botLevels, name } from "../book.js";
import { h, reopen } from "../dom.js";
import { keysOf, seatsOf, sitIn } from "../keyring.js";
import { closeSheet, confirmFirst, openSheet } from "../sheet.js";
import { capital } from "../words.js";
import { judgeSection } from "./judging.js";
import { procedureSection } from "./procedure.js";
import { copyable, localOnly, shareable } from "./sharing.js";
import { doubling, terms } from "./terms.js";

export function showMenu(table) {
  const { view, game, token } = table;
  const seated = table.way.role === "seat";
  openSheet(
    table.title || "This game",
    terms(table),
    doubling(table),
    ["seat", "host"].includes(table.way.role) &&
      h("a.button", { href: `#/notices/${game}` }, "Notices: be told of your move"),
    seated && [
      h("h3", "Play on another device"),
      h("p.muted", "Whoever opens this link sits in your seat and sees your secrets."),
      button("Show my seat's link", () =>
        openSheet("Your seat's link", shareable("Seat link", `seat/${game}/${token}`), localOnly()),
      ),
    ],
    otherSeats(table),
    procedureSection(table),
    view.rules.watchers === "anyone" && [h("h3", "Link for spectators"), shareable("Spectator link", `game/${game}`)],
    view.seat && view.status === "running" && handingOver(table),
    table.way.role === "judge" && h("a.button", { href: `#/desk/${game}` }, "Open it at the judge's desk"),
    table.way.role !== "watcher" && judgeSection(table),
    seated && proofSection(table),
    h("h3", "Game id"),
    h("code", game),
  );
}

function otherSeats({ game, view, chair }) {
  const others = view.chairs.flatMap(({ number, faction }) =>
    seatsOf(game)
      .filter((seat) => seat.chair === number && number !== chair)
      .map(({ slot }) => button(name(faction), () => sitIn(game, slot) ?? reopen())),
  );
  return others.length > 0 && [h("h3", "Other seats that this browser holds"), h("div.options", others)];
}

/** Bots do not wait, so a game with no person left in it is over before the seat can be taken back. */
function handingOver(table) {
  const isLast = () => table.view.chairs.every((chair) => chair.bot || chair.number === table.chair);
  const handOver = (level) => {
    const send = () => table.send("hand-over", { bot: level });
    if (!isLast()) return closeSheet() ?? send();
    confirmFirst(
      "Let the bots finish the game?",
      "You are the only person playing. The bots will play to the end within seconds, and that cannot be undone. To take a break, just close the page: a game without a clock waits for you.",
      "Finish the game",
      send,
    );
  };
  return [
    h("h3", "Let a bot play for me"),
    isLast()
      ? h("p.warning", "You are the only person playing, so the bots would finish the game within seconds.")
      : h("p.muted", "You can take the seat back at any time."),
    h(
      "div.options",
      botLevels().map((level) => sender(capital(level), () => handOver(level))),
    ),
  ];
}

export function proofSection({ game, proof: { disputed } }) {
  const { proof } = keysOf(game);
  return (
    proof && [
      h("h3", "Your proof"),
      disputed
        ? h(
            "p.warning",
            "The server showed you this link of the game's hash chain, and its history no longer holds it: steps were lost, as when a backup is restored, or were rewritten. This browser keeps the link. Give it to the judge.",
          )
        : h(
            "p.muted",
            "The latest link of the game's hash chain, kept in this browser. The replay's audit checks that the history still holds it.",
          ),
      copyable("Your proof", proof.link),
    ]
  );
}
