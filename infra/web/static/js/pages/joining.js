// Coming to a table: by an invitation, from the list of open ones, or by a seat's own link.

import { admitted, call, randomHex } from "../api.js";
import { button } from "../bits.js";
import { h, show, then } from "../dom.js";
import { form } from "../forms.js";
import { keepSeat, waysInto } from "../keyring.js";
import { notice, outcomeOf } from "../notice.js";
import { readTerms, terms } from "../panels/terms.js";
import { callAsMe, fetchSeats, me } from "../person.js";
import { polled } from "../polling.js";
import { chairs, taken } from "./lobby.js";
import { box, factionPicker, isDrafted, nameInput, plainPage, playerName, sorry } from "./plain.js";

/** A listed table needs no invitation. */
export async function joinPage(signal, game, invitation) {
  const sitDown = () => location.replace(`#/game/${game}`);
  const path = `/api/games/${game}`;
  await fetchSeats(game);
  const seats = waysInto(game).filter((way) => way.role === "seat");
  if (seats.length && (await outcomeOf(() => admitted(path, seats), signal)).way) return signal.aborted || sitDown();

  // If the reply is lost, the same request gets the same seat again, even after a reload.
  const unanswered = `kanly.joining.${game}.${invitation}`;
  async function take(body) {
    localStorage.setItem(unanswered, JSON.stringify(body));
    const { token, chair, problem } = await outcomeOf(
      () => callAsMe(`${path}/join`, { token: invitation, body }),
      signal,
    );
    if (token) keepSeat(game, token, chair, me()?.player);
    if (!problem?.passing) localStorage.removeItem(unanswered);
    if (token && !signal.aborted) sitDown();
    return problem;
  }
  const begun = JSON.parse(localStorage.getItem(unanswered));
  if (begun && !(await take(begun))) return;

  if (signal.aborted) return;
  const lobby = polled(() => readTerms(path, invitation), signal);
  const secrets = { entropy: randomHex(), retry_secret: randomHex() };
  let faction = null;
  let busy = false;
  async function join() {
    then(() => (busy = true))();
    const problem = await take({ ...secrets, name: playerName(), faction });
    if (!problem) return;
    notice(problem);
    busy = false;
    lobby.again();
  }
  show(() => {
    const { reply: table, problem } = lobby;
    if (problem && !busy) return turnedAway(problem, invitation);
    if (!table) return plainPage(h("p.muted", "Finding the table…"));
    if (table.view.status === "closed") return turnedAway({ code: "table_closed" });
    if (taken(table.view).includes(faction) && !busy) faction = null;
    return plainPage(
      h(
        "fieldset.box",
        { disabled: busy },
        h("h1", table.title ? `Join ${table.title}` : "Join a game of Dune"),
        terms(table),
        chairs(table),
        nameInput(),
        table.league &&
          !me() &&
          h("p.warning", "A guest does not count in the standings. You can choose a name later, and claim the seat."),
        !isDrafted(table.view.rules) &&
          factionPicker(
            faction,
            then((chosen) => (faction = chosen)),
            taken(table.view),
          ),
        h("div.begin", button("Take my seat", join, { class: "primary" })),
      ),
    );
  });
}

function turnedAway({ code, message }, invitation) {
  if (code === "table_closed") return sorry("This table is closed", "The game was called off before it began.");
  if (!invitation) return sorry("This table cannot be joined", "It has started, or is by invitation. Ask the host.");
  const why = code === "unknown_token" ? "It is mistyped, or has been used." : message;
  return sorry("This invitation does not work", `${why} Ask the host for a new link.`);
}

/** An invitation to play on for someone who is away. */
export function substitutePage(signal, game, invitation) {
  const sitting = form("Take the seat", async () => {
    const { token, chair } = await callAsMe(`/api/games/${game}/substitute`, {
      token: invitation,
      body: { name: playerName() },
    }).catch((problem) => {
      throw problem.barred ? new Error("This link is mistyped, or has been used. Ask for a new one.") : problem;
    });
    keepSeat(game, token, chair, me()?.player);
    location.replace(`#/game/${game}`);
  });
  show(() =>
    plainPage(
      box(
        "Play on for someone who is away",
        h("p", "You take over a seat in a running game of Dune, until its player comes back. The table is told."),
        sitting(nameInput()),
      ),
    ),
  );
}

/** A seat's own link: keep the token if it works, and take it out of the address. */
export async function seatPage(signal, game, token) {
  const { chair, problem } = await outcomeOf(() => call(`/api/games/${game}`, { token }), signal);
  if (chair != null) keepSeat(game, token, chair);
  if (signal.aborted) return;
  if (chair != null) return location.replace(`#/game/${game}`);
  show(() =>
    sorry(
      "This seat's link does not work",
      problem && !problem.barred
        ? problem.message
        : "It is mistyped or cut short, or the seat has been given a new link. A judge can give you one.",
      waysInto(game)[0].role === "seat" && h("a.button.primary", { href: `#/game/${game}` }, "Open the seat I had"),
    ),
  );
}
