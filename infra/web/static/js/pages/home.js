// The front page: start a game, or go back to one.

import { call } from "../api.js";
import { badge, labelled, select, sender } from "../bits.js";
import { botLevels } from "../book.js";
import { h, redraw, show, then } from "../dom.js";
import { allTokens, keep, seatsOf, sitIn } from "../keyring.js";
import { notice, persist } from "../notice.js";
import { capital, PHASES } from "../words.js";
import { factionPicker, nameInput, plainPage, playerName } from "./plain.js";

const TOKENS_AT_ONCE = 100;
const DECKS = {
  ixians_tleilaxu: "Ixians & Tleilaxu cards",
  choam_richese: "CHOAM & Richese cards",
  ecaz_moritani: "Ecaz & Moritani cards",
};
const CLOCKS = [
  ["", "No clock"],
  [60, "1 minute"],
  [300, "5 minutes"],
  [3600, "1 hour"],
  [86400, "1 day"],
];
const WINDOW_CLOCKS = [
  ["", "As for a decision"],
  [15, "15 seconds"],
  [30, "30 seconds"],
  [120, "2 minutes"],
  [3600, "1 hour"],
  [43200, "12 hours"],
];

export function homePage(signal) {
  const seat = { faction: "ecaz", level: "medium", bots: 5 };
  const rules = {
    advanced: false,
    decks: [],
    tech_tokens: false,
    turn_limit: 10,
    strict_windows: false,
    decision_seconds: undefined,
    window_seconds: undefined,
    watchers: "nobody",
    listed: false,
  };
  const lists = { mine: [], open: [] };
  let busy = false;

  async function list() {
    const tokens = allTokens();
    const mine = [];
    while (tokens.length) {
      const headers = { "Kanly-Tokens": tokens.splice(0, TOKENS_AT_ONCE).join(",") };
      mine.push(...(await call("/api/my/games", { headers })));
    }
    const open = (await call("/api/games")).filter(
      ({ game, status }) => status === "lobby" && !mine.some((each) => each.game === game),
    );
    Object.assign(lists, { mine, open });
  }
  persist(list, signal).then(redraw);

  async function create(more) {
    if (busy) return;
    busy = true;
    redraw();
    try {
      const made = await call("/api/games", {
        body: { ...rules, player: { name: playerName(), faction: seat.faction }, ...more },
      });
      const { token, chair, invitations } = made;
      keep(made.game, { token, chair, invitations, host: made.host_token, since: Date.now() });
      location.hash = `#/game/${made.game}`;
    } catch (problem) {
      notice(problem);
      then(() => (busy = false))();
    }
  }

  const set = (target, key, read = (value) => value) => then((value) => (target[key] = read(value)));
  const check = (label, checked, change) =>
    h(
      "label.check",
      h("input", { type: "checkbox", checked, onchange: then((event) => change(event.target.checked)) }),
      label,
    );
  const clock = (times, key) =>
    select(
      times,
      rules[key] ?? "",
      set(rules, key, (value) => Number(value) || undefined),
    );
  const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => [from + n, from + n]);

  const options = () =>
    h(
      "details",
      h("summary", "More options"),
      h(
        "div.columns",
        labelled("Turns", select(numbers(1, 15), rules.turn_limit, set(rules, "turn_limit", Number))),
        labelled("Time for a decision", clock(CLOCKS, "decision_seconds")),
        labelled("Time for a response", clock(WINDOW_CLOCKS, "window_seconds")),
        Object.entries(DECKS).map(([id, label]) =>
          check(
            label,
            rules.decks.includes(id),
            (on) => (rules.decks = on ? [...rules.decks, id] : rules.decks.filter((each) => each !== id)),
          ),
        ),
        check("Tech tokens", rules.tech_tokens, (on) => (rules.tech_tokens = on)),
        check("Ask every seat in every window", rules.strict_windows, (on) => (rules.strict_windows = on)),
        check(
          "Anyone with the link may watch",
          rules.watchers === "anyone",
          (on) => (rules.watchers = on ? "anyone" : "nobody"),
        ),
        check("List the table, for anyone to join", rules.listed, (on) => (rules.listed = on)),
      ),
    );

  show(() =>
    plainPage(
      h(
        "div.hero",
        h("h1", "Take Arrakis."),
        h("p", "The Dune board game with all twelve factions, against bots or friends."),
      ),
      lists.mine.length > 0 &&
        h(
          "section.box",
          h("h2", "Your games"),
          h(
            "ul.games",
            lists.mine.map((each) => gameRow(each, `#/game/${each.game}`)),
          ),
        ),
      h(
        "fieldset.box",
        { disabled: busy },
        h("h2", "New game"),
        factionPicker(seat.faction, set(seat, "faction")),
        h(
          "div.columns",
          nameInput(),
          labelled(
            "Rules",
            select(
              [
                ["", "Basic"],
                ["advanced", "Advanced"],
              ],
              rules.advanced ? "advanced" : "",
              set(rules, "advanced", Boolean),
            ),
          ),
          h(
            "div.pair",
            labelled("Bots", select(numbers(1, 5), seat.bots, set(seat, "bots", Number))),
            labelled(
              "Level",
              select(
                botLevels().map((level) => [level, capital(level)]),
                seat.level,
                set(seat, "level"),
              ),
            ),
          ),
        ),
        options(),
        h(
          "div.begin",
          sender(
            "Play against bots",
            () => create({ bots: Array(seat.bots).fill({ level: seat.level }), start: true }),
            { class: "primary" },
          ),
          sender("Invite friends", () => create({ invitations: 1 })),
        ),
      ),
      lists.open.length > 0 &&
        h(
          "section.box",
          h("h2", "Open tables"),
          h(
            "ul.games",
            lists.open.map((each) => gameRow(each, `#/join/${each.game}`)),
          ),
        ),
      h("p.muted.small", "An unofficial fan project. It is not affiliated with the game's publisher or designers."),
    ),
  );
}

function gameRow({ game, chair, status, turn, phase, chairs, faction, your_turn, created_at }, href) {
  const state =
    { lobby: `Gathering, ${chairs.length} seated`, finished: "Finished", paused: "Paused" }[status] ??
    (turn ? `Turn ${turn}, ${PHASES[phase]}` : "Setup");
  const mineFirst = chairs.toSorted((a, b) => (b.faction === faction) - (a.faction === faction));
  return h(
    "li",
    h(
      "a.button",
      { href, onclick: () => seatsOf(game).forEach((seat) => seat.chair === chair && sitIn(game, seat.slot)) },
      h(
        "span.options",
        mineFirst.map((chair) => badge(chair.faction)),
      ),
      h(
        "span",
        your_turn ? h("b.clock", "Your move · ") : null,
        state,
        h("span.muted", ` · ${new Date(created_at).toLocaleDateString()}`),
      ),
    ),
  );
}
