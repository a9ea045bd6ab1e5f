// The frame of the pages that have no map, and the pieces that they share.

import { badge, button, labelled } from "../bits.js";
import { book, name } from "../book.js";
import { h, then } from "../dom.js";
import { keepName, myName } from "../keyring.js";
import { brand, judgeBadge } from "../panels/header.js";
import { showFaction, showHelp } from "../sheet.js";

export const plainPage = (...body) =>
  h(
    "div.plain",
    h("header.spread", brand(), h("div.tools", judgeBadge(), button("Help", () => showHelp(), { class: "quiet" }))),
    h("main", body),
  );

export const sorry = (title, text, ...more) =>
  plainPage(h("section.box", h("h1", title), h("p", text), more, h("a.button", { href: "/" }, "Back to the start")));

/** Why a game did not open. */
export const shutOut = ({ code, message }) =>
  code === "unknown_token"
    ? "The link that let this browser in no longer works: the host freed the chair, or the seat was given a new link. Open your new link or invitation here."
    : message;

export const nameInput = () =>
  labelled(
    "Your name",
    h("input", {
      type: "text",
      value: myName(),
      maxlength: 40,
      placeholder: "Player",
      autocomplete: "nickname",
      oninput: then((event) => keepName(event.target.value)),
    }),
  );

export const playerName = () => myName().trim() || "Player";

/** The twelve factions. Choosing the chosen one again leaves it to chance. */
export function factionPicker(chosen, choose, taken = []) {
  const tile = (id) =>
    button([badge(id), name(id)], () => choose(id === chosen ? null : id), {
      class: "option",
      "aria-pressed": id === chosen,
      "data-faction": id,
      disabled: id !== chosen && taken.includes(id),
    });
  return [
    h("div.factions", { role: "group", "aria-label": "Your faction" }, Object.keys(book.factions).sort().map(tile)),
    h(
      "p.summary",
      chosen
        ? [book.factions[chosen].summary, " ", button("Powers", () => showFaction(chosen, true), { class: "link" })]
        : "No faction chosen: you will draw one when the game starts.",
    ),
  ];
}
