// The seat's own sheet: its proof, its link for another device, and handing it to a bot.

import { button, sender } from "../bits.js";
import { botLevels } from "../book.js";
import { h } from "../dom.js";
import { keysOf } from "../keyring.js";
import { openSheet } from "../sheet.js";
import { capital } from "../words.js";

/** A link that can be copied. A secret goes after the #, which a browser never sends. */
export function shareable(label, route) {
  const copy = async ({ target }) => {
    target.previousSibling.select();
    // There is no clipboard over plain HTTP; the link is then left selected.
    await navigator.clipboard?.writeText(target.previousSibling.value).then(() => target.classList.add("copied"));
  };
  return h(
    "div.shareable",
    { key: route },
    h("input", { type: "text", readonly: true, value: `${location.origin}/#/${route}`, "aria-label": label }),
    button("Copy", copy),
  );
}

/** A link is made from the page's own address, which may mean nothing on another device. */
export const localOnly = () =>
  /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname) &&
  h(
    "p.warning",
    `A link to ${location.hostname} opens only on this computer. For others on your network, serve with `,
    h("code", "--host 0.0.0.0"),
    ` and put this computer's address in place of ${location.hostname}.`,
  );

export function showMenu(table) {
  const { view, game } = table;
  const { proof, token } = keysOf(game);
  const handOver = (level) =>
    sender(capital(level), () => document.getElementById("sheet").close() ?? table.send("hand-over", { bot: level }));
  openSheet(
    "This game",
    token && [
      h("h3", "Play on another device"),
      h("p.muted", "Whoever opens this link sits in your seat and sees your secrets."),
      button("Show my seat's link", () =>
        openSheet("Your seat's link", shareable("Seat link", `seat/${game}/${token}`), localOnly()),
      ),
    ],
    view.rules.watchers === "anyone" && [h("h3", "Link for spectators"), shareable("Spectator link", `game/${game}`)],
    view.seat &&
      view.status === "running" && [
        h("h3", "Let a bot play for me"),
        h("p.muted", "You can take the seat back at any time."),
        h("div.options", botLevels().map(handOver)),
      ],
    proof && [
      h("h3", "Your proof"),
      h(
        "p.muted",
        "The latest link of the game's hash chain, kept in this browser. The replay's audit checks that the history still holds it.",
      ),
      h("code", proof.link),
    ],
    h("h3", "Game id"),
    h("code", game),
  );
}
