// The front page: go back to a game, start one, or join one.

import { call } from "../api.js";
import { sender } from "../bits.js";
import { h, show } from "../dom.js";
import { allTokens, seatsOf, sitIn } from "../keyring.js";
import { notice } from "../notice.js";
import { tableList, tableRow } from "../panels/listing.js";
import { callAsMe, claim, me, renewSession } from "../person.js";
import { polled } from "../polling.js";
import { counted } from "../words.js";
import { newTable } from "./new-table.js";
import { box, plainPage } from "./plain.js";

const TOKENS_AT_ONCE = 100;

export function homePage(signal, league) {
  const mine = polled(myGames, signal);
  const open = polled(() => call("/api/games?open=true"), signal);
  const form = newTable(signal, league);
  if (me()) renewSession().catch(() => {});
  show(() => {
    const games = mine.reply ?? [];
    const waiting = games.filter((each) => each.your_turn).length;
    const others = (open.reply ?? []).filter(({ game }) => !games.some((each) => each.game === game));
    document.title = waiting ? `● Your move in ${counted(waiting, "game")} · kanly` : "kanly";
    return plainPage(
      h(
        "div.hero",
        h("h1", "Take Arrakis."),
        h("p", "The Dune board game with all twelve factions, against bots or friends."),
      ),
      games.length > 0 && box("Your games", tableList(games.map(ownRow)), keeping(games, mine)),
      form(),
      others.length > 0 &&
        box("Open tables", tableList(others.map((each) => tableRow(each, { href: `#/join/${each.game}` })))),
      h(
        "p.muted.small",
        "An unofficial fan project. It is not affiliated with the game's publisher or designers. ",
        h("a", { href: "#/desk" }, "Judge's desk"),
      ),
    );
  });
}

/** The person's games and this browser's. What waits for the player comes first, the most urgent at the top. */
async function myGames() {
  const signedOut = (problem) => (problem.code === "unknown_player" ? [] : Promise.reject(problem));
  const all = me() ? await callAsMe("/api/me/games").catch(signedOut) : [];
  for (const tokens = allTokens(); tokens.length;) {
    const headers = { "Kanly-Tokens": tokens.splice(0, TOKENS_AT_ONCE).join(",") };
    for (const held of await call("/api/my/games", { headers }))
      if (!all.some(({ game, chair }) => game === held.game && chair === held.chair))
        all.push({ ...held, guest: true });
  }
  const seated = new Set(all.filter((each) => each.chair != null).map((each) => each.game));
  const due = (each) => (each.your_turn && each.deadline) || Number.MAX_SAFE_INTEGER;
  const over = (each) => ["finished", "closed"].includes(each.status);
  return all
    .filter((each) => each.chair != null || !seated.has(each.game))
    .sort((a, b) => b.your_turn - a.your_turn || due(a) - due(b) || over(a) - over(b) || b.created_at - a.created_at);
}

const slotOf = ({ game, chair }) => seatsOf(game).find((seat) => (seat.chair ?? chair) === chair);

function ownRow(listing) {
  const sit = () => slotOf(listing) && sitIn(listing.game, slotOf(listing).slot);
  return tableRow(listing, { href: `#/game/${listing.game}`, onclick: sit });
}

/** Seats that only this browser knows of. */
function keeping(games, mine) {
  const loose = games.filter((each) => each.guest && slotOf(each));
  if (!loose.length) return null;
  if (!me())
    return h(
      "p.muted",
      "Only this browser holds these seats. ",
      h("a", { href: "#/me" }, "Choose a name"),
      " to keep them on every device.",
    );
  const claimAll = () =>
    Promise.all(loose.map((each) => claim(each.game, slotOf(each))))
      .catch(notice)
      .then(mine.again);
  return sender(`Claim ${counted(loose.length, "guest's seat")} as ${me().name}`, claimAll);
}
