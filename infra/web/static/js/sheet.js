// The pop-up sheet that explains a rule, a card or a faction.

import { badge, button, sender } from "./bits.js";
import { book, ruleOf } from "./book.js";
import { h, patch, show } from "./dom.js";

let opened = 0;

/** A part of the body that is a function is drawn afresh with the page. */
export function openSheet(title, ...body) {
  const dialog = document.getElementById("sheet");
  const close = button("Close", () => dialog.close(), { class: "quiet" });
  const key = ++opened;
  const view = () =>
    h(
      "div.sheet",
      { key },
      h("header", h("h2", { id: "sheet-title" }, title), close),
      body.map((part) => (part instanceof Function ? part() : part)),
    );
  show(view, "sheet");
  patch(dialog, [view()]);
  dialog.onclick = (event) => {
    if (event.target === dialog) dialog.close();
  };
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

export async function showRule(id, about, ...more) {
  const rule = await ruleOf(id);
  openSheet(
    `Rule ${id}`,
    about && h("blockquote", about),
    h("p", rule.text),
    rule.ruling && h("p.muted", h("b", "House ruling. "), rule.ruling),
    more,
  );
}

export const why = (id, label = "Why?") =>
  button(label, () => showRule(id), { class: "link", "aria-label": `Read rule ${id}` });

export const showNote = (note) =>
  openSheet(
    note.name,
    h("p", note.text),
    h(
      "p",
      note.rules.map((id) => why(id, id)),
    ),
  );

export function powers(faction, advanced) {
  const power = (each) =>
    h(
      "li",
      h("b", each.name),
      each.ally && h("span.tag", "for the ally"),
      each.advanced && h("span.tag", "Advanced"),
      h("p", each.text),
    );
  return h("ul.powers", book.factions[faction].powers.filter((each) => advanced || !each.advanced).map(power));
}

export function showFaction(faction, advanced, ...state) {
  const sheet = book.factions[faction];
  openSheet([badge(faction), sheet.name], h("p", sheet.summary), state, h("h3", "Powers"), powers(faction, advanced));
}

export const closeSheet = () => document.getElementById("sheet").close();

/** Ask before something that cannot be taken back. */
export const confirmFirst = (title, text, label, act) =>
  openSheet(
    title,
    h("p", text),
    h(
      "div.options",
      button("Cancel", closeSheet),
      sender(label, () => closeSheet() ?? act(), { class: "primary" }),
    ),
  );

/** `rules` are those of the table that it is opened at, if any. */
export function showHelp(rules) {
  const aim = rules
    ? `At this table, hold ${rules.strongholds_needed} strongholds, the red territories, at the end of a turn.` +
      (rules.strongholds_needed_allied > rules.strongholds_needed
        ? ` An alliance needs ${rules.strongholds_needed_allied}.`
        : "")
    : "Hold 3 strongholds, the red territories, at the end of a turn. An alliance needs 4, and so does either side at a table of two.";
  const topic = (title, text) => [h("h3", title), h("p", text)];
  openSheet(
    "How to play here",
    topic("The aim", `${aim} Some factions have other ways to win: choose a faction to read its powers.`),
    topic(
      "Your move",
      "When the table waits for you, the gold panel asks one question and offers only what is legal. Places that you may choose are lit on the map. The price shows before you confirm.",
    ),
    topic(
      "Cards that interrupt",
      "When a moment concerns you, you are asked whether to play a card such as Karama. Routine moments go by unasked; if you held a card that fitted, you are told, and can be asked next time. The Orders tab changes any of this.",
    ),
    topic(
      "When you have no choice",
      "The table asks you anyway, because skipping you would give away your spice or your cards. This page then answers for you, after about as long as you would take.",
    ),
    topic("Why did that happen?", "Choose any line of the log to read the rule behind it."),
    topic(
      "Reading the map",
      "A disc is a faction's forces, with ★ for the elites among them. A gold ring marks forces that arrived since your last answer. A hollow disc is advisors, and ? is a No-Field. An orange hexagon is spice, a dotted ring a place where spice can blow, a diamond an Ambassador, a black triangle a Terror token, and a tower the mobile stronghold. The hatched sector is the storm, which moves counter-clockwise.",
    ),
  );
}
