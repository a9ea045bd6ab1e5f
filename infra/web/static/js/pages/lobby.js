// A table that has not started: who sits where, invitations, and joining.

import { admitted, call, randomHex } from "../api.js";
import { badge, button, select, sender } from "../bits.js";
import { book, botLevels, name } from "../book.js";
import { h, redraw, show, then } from "../dom.js";
import { keep, keepSeat, keysOf, waysInto } from "../keyring.js";
import { notice, outcomeOf } from "../notice.js";
import { localOnly, shareable } from "../panels/menu.js";
import { capital, counted } from "../words.js";
import { factionPicker, nameInput, plainPage, playerName, sorry } from "./plain.js";

const CHAIRS = 6;
const bot = { level: "medium", faction: "" };

const taken = (view) => view.chairs.map((chair) => chair.faction);
const terms = ({ rules }) =>
  h(
    "p.muted",
    [
      rules.advanced ? "Advanced rules" : "Basic rules",
      counted(rules.turn_limit, "turn"),
      rules.tech_tokens && "tech tokens",
      rules.decks.length && counted(rules.decks.length, "extra deck"),
    ]
      .filter(Boolean)
      .join(" · "),
  );

function chairs({ view, names, chair: mine }, remove) {
  const row = (chair) =>
    h(
      "li",
      badge(chair.faction),
      h(
        "span",
        h("b", chair.bot ? `${capital(chair.bot)} bot` : names[chair.number]),
        chair.number === mine && " (you)",
        h("span.muted", ` · ${chair.faction ? name(chair.faction) : "draws a faction"}`),
      ),
      remove && chair.number !== mine && sender("Remove", () => remove(chair.number), { class: "quiet" }),
    );
  return h("ul.chairs", view.chairs.map(row));
}

export function lobby(table) {
  const { view, host } = table;
  const asHost = (route, body, method) => table.send(route, body, { token: host, method });
  const mine = view.chairs.find((chair) => chair.number === table.chair);
  return plainPage(
    h(
      "fieldset.box",
      { disabled: table.busy },
      h("h1", "The table is gathering"),
      table.lostSeat &&
        h(
          "p.warning",
          "The host has freed your chair. ",
          h("a", { href: `#/join/${table.game}` }, "Take a seat again"),
        ),
      terms(view),
      chairs(table, host && ((number) => asHost(`chairs/${number}`, undefined, "DELETE"))),
      host && view.chairs.length < CHAIRS && [invitations(table, asHost), addBot(view, asHost)],
      host
        ? h(
            "div.begin",
            sender(view.chairs.length < 2 ? "Waiting for a second seat" : "Start the game", () => asHost("start", {}), {
              class: "primary",
              disabled: view.chairs.length < 2,
            }),
          )
        : h("p", "The game begins when the host starts it."),
    ),
    mine &&
      h(
        "fieldset.box",
        { disabled: table.busy },
        h("h2", "Your faction"),
        factionPicker(mine.faction, (faction) => table.send("faction", { faction }), taken(view)),
      ),
  );
}

const checked = new WeakMap();

/** A link that has seated a friend must not be sent to another. Each is tried whenever the lobby has changed. */
function forgetUsed(table) {
  if (checked.get(table) === table.view.cursor) return;
  checked.set(table, table.view.cursor);
  for (const token of keysOf(table.game).invitations ?? [])
    call(table.path, { token }).catch(
      then(({ code }) => {
        if (code === "unknown_token")
          keep(table.game, { invitations: keysOf(table.game).invitations.filter((each) => each !== token) });
      }),
    );
}

function invitations(table, asHost) {
  forgetUsed(table);
  const made = keysOf(table.game).invitations ?? [];
  const another = async () => {
    const reply = await asHost("invitations", {});
    if (reply) then(() => keep(table.game, { invitations: [...(keysOf(table.game).invitations ?? []), reply.invitation] }))();
  };
  return h(
    "div.block",
    h("h3", "Invitations: each link seats one friend"),
    made.map((invitation, index) => shareable(`Invitation ${index + 1}`, `join/${table.game}/${invitation}`)),
    made.length > 0 && localOnly(),
    h("div", sender("Invite another friend", another)),
  );
}

function addBot(view, asHost) {
  const free = Object.keys(book.factions)
    .filter((id) => !taken(view).includes(id))
    .sort();
  if (!free.includes(bot.faction)) bot.faction = "";
  return h(
    "div.block",
    h("h3", "Bots"),
    h(
      "div.columns",
      select(
        botLevels().map((level) => [level, capital(level)]),
        bot.level,
        (level) => (bot.level = level),
        { "aria-label": "Bot level" },
      ),
      select([["", "Any faction"], ...free.map((id) => [id, name(id)])], bot.faction, (id) => (bot.faction = id), {
        "aria-label": "Bot faction",
      }),
      sender("Add a bot", () => asHost("bots", { level: bot.level, faction: bot.faction || null })),
    ),
  );
}

/** A listed table needs no invitation. */
export async function joinPage(signal, game, invitation) {
  const sitDown = () => location.replace(`#/game/${game}`);
  const path = `/api/games/${game}`;
  const seats = waysInto(game).filter((way) => way.role === "seat");
  if (seats.length && (await outcomeOf(() => admitted(path, seats), signal)).way) return signal.aborted || sitDown();

  // If the reply is lost, the same request gets the same seat again, even after a reload.
  const unanswered = `kanly.joining.${game}.${invitation}`;
  async function take(body) {
    localStorage.setItem(unanswered, JSON.stringify(body));
    const { token, chair, problem } = await outcomeOf(() => call(`${path}/join`, { token: invitation, body }), signal);
    if (token) keepSeat(game, token, chair);
    if (!problem?.passing) localStorage.removeItem(unanswered);
    if (token && !signal.aborted) sitDown();
    return problem;
  }
  const begun = JSON.parse(localStorage.getItem(unanswered));
  if (begun && !(await take(begun))) return;

  const opened = await outcomeOf(() => call(path, { token: invitation }), signal);
  if (signal.aborted) return;
  if (opened.problem && invitation) {
    const why = opened.problem.code === "unknown_token" ? "It is mistyped, or has been used." : opened.problem.message;
    return show(() => sorry("This invitation does not work", `${why} Ask the host for a new link.`));
  }
  if (opened.problem) return show(() => sorry("This table is by invitation", "Ask the host for a link."));
  const table = opened;
  const secrets = { entropy: randomHex(), retry_secret: randomHex() };
  let faction = null;
  let busy = false;
  async function join() {
    then(() => (busy = true))();
    const problem = await take({ ...secrets, name: playerName(), faction });
    if (!problem) return;
    notice(problem);
    busy = false;
    redraw();
  }
  show(() =>
    plainPage(
      h(
        "fieldset.box",
        { disabled: busy },
        h("h1", "Join a game of Dune"),
        terms(table.view),
        chairs(table),
        nameInput(),
        factionPicker(
          faction,
          then((chosen) => (faction = chosen)),
          taken(table.view),
        ),
        h("div.begin", button("Take my seat", join, { class: "primary" })),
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
