// The frame of the pages that have no map, and the pieces that they share.

import { call } from "../api.js";
import { badge, button, labelled } from "../bits.js";
import { book, name } from "../book.js";
import { h, reopen, then } from "../dom.js";
import { form, textField } from "../forms.js";
import { keepName, myName, signIn } from "../keyring.js";
import { brand, judgeBadge } from "../panels/header.js";
import { me } from "../person.js";
import { showFaction, showHelp } from "../sheet.js";

export const plainPage = (...body) =>
  h(
    "div.plain",
    // What was typed on one page must not turn up in a box of the next.
    { key: location.hash },
    h(
      "header.spread",
      brand(),
      h(
        "div.tools",
        judgeBadge() || h("a.button.quiet.person", { href: "#/me" }, h("span", me()?.name ?? "Sign in")),
        button("Help", () => showHelp(), { class: "quiet" }),
      ),
    ),
    h("main", body),
  );

export const box = (title, ...body) => h("section.box", h("h2", title), body);

export const sorry = (title, text, ...more) =>
  plainPage(h("section.box", h("h1", title), h("p", text), more, h("a.button", { href: "/" }, "Back to the start")));

const SHUT_OUT = {
  removed: "The host has freed your chair at this table. You can come back with a new invitation.",
  reseated: "Your seat was given a new link, and this one no longer works. Open the new link here.",
  unknown_token: "The link that let this browser in no longer works. Open your new link or invitation here.",
};

/** Why a game did not open. */
export const shutOut = ({ code, why, message }) => SHUT_OUT[why] ?? SHUT_OUT[code] ?? message;

/** Gives the function that draws it. Only the judge's own token is kept. */
export function judgeForm() {
  const draw = form("Open as judge", async (values) => {
    const token = values.get("token").trim();
    await call("/api/desk?limit=1", { token }).catch((problem) => {
      throw problem.barred ? new Error("That is not the judge's token. Check it, and try again.") : problem;
    });
    signIn(token);
    reopen();
  });
  return () => draw(textField("A judge may enter the judge's token", "token", { type: "password" }));
}

export const nameInput = () =>
  labelled(
    "Your name",
    h("input", {
      type: "text",
      value: me()?.name ?? myName(),
      disabled: Boolean(me()),
      maxlength: 40,
      placeholder: "Player",
      autocomplete: "nickname",
      oninput: then((event) => keepName(event.target.value)),
    }),
  );

export const playerName = () => me()?.name ?? (myName().trim() || "Player");

/** Whoever picked beforehand would jump the draft's queue, so the page offers nobody that. */
export const isDrafted = (rules) => rules.house_rules.includes("faction_draft");

/** The twelve factions. Choosing the chosen one again leaves it to chance. */
export function factionPicker(chosen, choose, taken = []) {
  const tile = (id) =>
    button([badge(id), name(id)], () => choose(id === chosen ? null : id), {
      class: "option",
      "aria-pressed": id === chosen,
      "data-faction": id,
      disabled: id !== chosen && taken.includes(id),
    });
  return h(
    "div.stack",
    h("div.factions", { role: "group", "aria-label": "Your faction" }, Object.keys(book.factions).sort().map(tile)),
    h(
      "p.summary",
      chosen
        ? [book.factions[chosen].summary, " ", button("Powers", () => showFaction(chosen, true), { class: "link" })]
        : "No faction chosen: you will draw one when the game starts.",
    ),
  );
}
