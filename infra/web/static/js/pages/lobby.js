// A table that has not started: who sits where, invitations and bots.

import { call } from "../api.js";
import { badge, button, select, sender } from "../bits.js";
import { book, botLevels, name } from "../book.js";
import { h, then } from "../dom.js";
import { keep, keysOf } from "../keyring.js";
import { notice } from "../notice.js";
import { localOnly, shareable } from "../panels/sharing.js";
import { doubling, terms } from "../panels/terms.js";
import { confirmFirst } from "../sheet.js";
import { capital, listed } from "../words.js";
import { factionPicker, isDrafted, plainPage } from "./plain.js";

const CHAIRS = 6;
const bot = { level: "medium", faction: "" };

export const taken = (view) => view.chairs.map((chair) => chair.faction);

export function chairs({ view, names, people, chair: mine }, remove) {
  const row = (chair) =>
    h(
      "li",
      badge(chair.faction),
      h(
        "span",
        h("b", chair.bot ? `${capital(chair.bot)} bot` : names[chair.number]),
        chair.number === mine && " (you)",
        !chair.bot && !people[chair.number] && h("span.tag", "guest"),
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
  const [picking] = view.draft ?? [];
  const who = (chair) => table.names[chair] ?? "a bot";
  const start = view.chairs.length < 2 ? "Waiting for a second seat" : "Start the game";
  return plainPage(
    h(
      "fieldset.box",
      { disabled: table.busy },
      h("h1", table.title || "The table is gathering"),
      table.lostSeat &&
        h(
          "p.warning",
          "The host has freed your chair. ",
          h("a", { href: `#/join/${table.game}` }, "Take a seat again"),
        ),
      terms(table),
      chairs(table, host && !picking && ((number) => asHost(`chairs/${number}`, undefined, "DELETE"))),
      doubling(table),
      host && !picking && view.chairs.length < CHAIRS && [invitations(table, asHost), addBot(view, asHost)],
      picking && h("p", { role: "status" }, `Factions are drafted: ${listed(view.draft.map(who))} still to pick.`),
      host
        ? h(
            "div.begin",
            sender(picking ? `Draw for ${who(picking)}` : start, () => asHost("start", {}), {
              class: !picking && "primary",
              disabled: view.chairs.length < 2,
            }),
          )
        : !picking && h("p", "The game begins when the host starts it."),
    ),
    mine &&
      (picking ? picking === mine.number : !isDrafted(view.rules)) &&
      h(
        "fieldset.box",
        { disabled: table.busy },
        h("h2", picking ? "Your turn to pick" : "Your faction"),
        factionPicker(mine.faction, (faction) => table.send("faction", { faction }), taken(view)),
      ),
    h(
      "div.options",
      (mine || host) && h("a.button.quiet", { href: `#/notices/${table.game}` }, "Notices: be told of your move"),
      mine && !host && !picking && sender("Leave the table", () => leave(table), { class: "quiet" }),
      host &&
        button(
          "Close the table",
          () =>
            confirmFirst("Close the table?", "Everyone is told, and it cannot be opened again.", "Close it", () =>
              asHost("close", {}),
            ),
          { class: "quiet" },
        ),
    ),
  );
}

async function leave(table) {
  // The refusal of the token that follows is not to be shown as being removed.
  table.leaving = true;
  try {
    await call(`${table.path}/chairs/${table.chair}`, { token: table.token, method: "DELETE" });
    location.hash = "#/";
  } catch (problem) {
    table.leaving = false;
    notice(problem);
  }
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
    if (reply)
      then(() => keep(table.game, { invitations: [...(keysOf(table.game).invitations ?? []), reply.invitation] }))();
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
