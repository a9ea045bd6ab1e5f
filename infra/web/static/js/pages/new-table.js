// The form that opens a table.

import { call } from "../api.js";
import { button, labelled, select, sender } from "../bits.js";
import { book, botLevels } from "../book.js";
import { h, redraw, then } from "../dom.js";
import { formSheet, textField } from "../forms.js";
import { keep } from "../keyring.js";
import { notice, persist } from "../notice.js";
import { clockControls, pacePicker } from "../panels/clocks.js";
import { DECKS } from "../panels/terms.js";
import { callAsMe, me } from "../person.js";
import { capital } from "../words.js";
import { factionPicker, isDrafted, nameInput, playerName } from "./plain.js";

const BASE = { advanced: false, decks: [], tech_tokens: false, modules: [], house_rules: [] };

const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => [from + n, from + n]);
const set = (target, key, read = (value) => value) => then((value) => (target[key] = read(value)));
const check = (label, checked, change, note) =>
  h(
    "label.check",
    h("input", { type: "checkbox", checked, onchange: then((event) => change(event.target.checked)) }),
    h("span", label, note && h("span.option-note", note)),
  );

/** Gives the function that draws it. `league` is chosen beforehand, if the person may use it. */
export function newTable(signal, league) {
  const seat = { faction: "ecaz", level: "medium", bots: 5, playing: true };
  const rules = structuredClone(BASE);
  const table = { turn_limit: 10, strict_windows: false, watchers: "nobody", listed: false, take_backs: true };
  const known = { presets: [], leagues: [] };
  let busy = false;

  async function learn() {
    const { leagues = [] } = me() ? await callAsMe("/api/me").catch(() => ({})) : {};
    Object.assign(known, { leagues, presets: await callAsMe("/api/presets") });
    if (leagues.some((each) => each.league === league)) table.league = league;
    redraw();
  }
  persist(learn, signal);

  async function create(more) {
    if (busy) return;
    busy = true;
    redraw();
    try {
      const faction = isDrafted(rules) ? null : seat.faction;
      const player = seat.playing ? { name: playerName(), faction } : undefined;
      const made = await callAsMe("/api/games", { body: { ...rules, ...table, player, ...more } });
      const { token, chair, invitations } = made;
      keep(made.game, { token, chair, invitations, host: made.host_token, player: me()?.player, since: Date.now() });
      location.hash = `#/game/${made.game}`;
    } catch (problem) {
      notice(problem);
      then(() => (busy = false))();
    }
  }

  const againstBots = () => create({ bots: Array(seat.bots).fill({ level: seat.level }), start: true });
  return () =>
    h(
      "fieldset.box",
      { disabled: busy },
      h("h2", "New game"),
      seat.playing && !isDrafted(rules) && factionPicker(seat.faction, set(seat, "faction")),
      h(
        "div.columns",
        nameInput(),
        presetPicker(rules, known.presets),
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
        company(table, known.leagues),
      ),
      h(
        "details",
        h("summary", "More options"),
        h("div.stack", tableOptions(table, seat), ruleOptions(rules), saving(rules, known, learn)),
      ),
      h(
        "div.begin",
        seat.playing && sender("Play against bots", againstBots, { class: "primary" }),
        sender("Invite friends", () => create({ invitations: 1 })),
      ),
    );
}

const isSetTo = (rules, { options }) =>
  Object.keys(BASE).every(
    (key) => String([rules[key]].flat().sort()) === String([options[key] ?? BASE[key]].flat().sort()),
  );

function presetPicker(rules, presets) {
  const chosen = presets.findLast((each) => isSetTo(rules, each));
  const options = presets.map(({ preset, name }) => [preset, name]);
  const choose = (id) => {
    const { options } = presets.find((each) => each.preset === id);
    for (const key of Object.keys(BASE)) rules[key] = options[key] ?? BASE[key];
  };
  return labelled(
    "Rules",
    select(chosen ? options : [["", "Your own mix"], ...options], chosen?.preset ?? "", then(choose)),
  );
}

/** What matters once other people sit down. */
const company = (table, leagues) => [
  pacePicker(table),
  labelled(
    "Title",
    h("input", {
      type: "text",
      maxlength: 60,
      placeholder: "Optional",
      oninput: (event) => (table.title = event.target.value.trim() || undefined),
    }),
  ),
  leagues.length > 0 &&
    labelled(
      "League",
      select(
        [["", "None"], ...leagues.map(({ league, name }) => [league, name])],
        table.league ?? "",
        set(table, "league", (id) => id || undefined),
      ),
    ),
];

function tableOptions(table, seat) {
  return h(
    "div.columns",
    labelled("Turns", select(numbers(1, 15), table.turn_limit, set(table, "turn_limit", Number))),
    clockControls(table),
    check("Allow take-backs", table.take_backs, (on) => (table.take_backs = on)),
    check(
      "A bot takes over from an absent player",
      table.absent_after !== 0,
      (on) => (table.absent_after = on ? undefined : 0),
    ),
    check("Ask every seat in every window", table.strict_windows, (on) => (table.strict_windows = on)),
    check(
      "Anyone with the link may watch",
      table.watchers === "anyone",
      (on) => (table.watchers = on ? "anyone" : "nobody"),
    ),
    check("List the table, for anyone to join", table.listed, (on) => (table.listed = on)),
    check("Host without playing", !seat.playing, (on) => (seat.playing = !on)),
  );
}

function ruleOptions(rules) {
  const among = (key, id, label, note) =>
    check(
      label,
      rules[key].includes(id),
      (on) => (rules[key] = on ? [...rules[key], id] : rules[key].filter((each) => each !== id)),
      note,
    );
  const modules = (title, kind, key) => {
    const offered = Object.values(book.modules).filter((each) => each.kind === kind);
    const boxes = offered.map(({ id, name, summary }) => among(key, id, name, summary));
    return offered.length > 0 && [h("h3", title), h("div.columns.explained-options", boxes)];
  };
  return [
    h("h3", "Rules and cards"),
    h(
      "div.columns",
      check("Advanced rules", rules.advanced, (on) => (rules.advanced = on)),
      Object.entries(DECKS).map(([id, label]) => among("decks", id, label)),
      check("Tech tokens", rules.tech_tokens, (on) => (rules.tech_tokens = on)),
    ),
    modules("Modules", "option", "modules"),
    modules("House rules", "house_rule", "house_rules"),
  ];
}

function saving(rules, { presets }, learn) {
  const chosen = presets.findLast((each) => isSetTo(rules, each));
  if (chosen?.saved) {
    const forget = () => callAsMe(`/api/me/presets/${chosen.preset}`, { method: "DELETE" }).then(learn, notice);
    return sender(`Forget the saved set “${chosen.name}”`, forget, { class: "quiet" });
  }
  if (chosen) return null;
  if (!me()) return h("p.muted", "Once you have chosen a name, under Sign in, you can save a mix for next time.");
  const save = (values) => callAsMe("/api/me/presets", { body: { name: values.get("name").trim(), options: rules } });
  return button("Save this mix", () =>
    formSheet("Save this mix", textField("Its name", "name", { maxlength: 40 }), "Save", save, learn),
  );
}
