// Alliances, deals, bribes and private offers.

import { button, factionTag, section, sender, spice } from "../bits.js";
import { name } from "../book.js";
import { h, redraw } from "../dom.js";
import { listed, plain } from "../words.js";

// The standing prompts that belong here, and not beside the question.
export const DEALINGS = {
  propose_deal: "Propose a deal",
  bribe: "Pay a bribe",
  pledge: "Pledge spice to my ally",
  withhold: "Limit my ally's advantages",
};

export const dealsToAnswer = (view) =>
  Object.values(view.deals).filter((deal) => deal.to === view.seat && !deal.struck).length;

export function dealingsPanel(table) {
  const { view } = table;
  const pairs = Object.entries(view.factions).filter(([faction, state]) => state.ally && faction < state.ally);
  const start = ([prompt, label]) =>
    table.standing(prompt) && button(label, () => table.desk.open(prompt), { "data-standing": prompt });
  const offer = (each) =>
    h(
      "li",
      `${name(each.by)} to ${name(each.to)}: ${plain(each.kind)}, ${name(each.item)}`,
      each.amount != null && [" for ", spice(each.amount)],
    );
  const withheld = view.me?.ally_withholds ?? [];
  return [
    h("div.options", Object.entries(DEALINGS).map(start)),
    section(
      "Alliances",
      pairs.length
        ? pairs.map(([faction, state]) => h("p.options", factionTag(faction), factionTag(state.ally)))
        : h("p.muted", "None. Alliances are made at a Nexus, after a worm appears."),
    ),
    withheld.length > 0 && h("p.muted", `Your ally withholds: ${listed(withheld.map(plain))}.`),
    view.me?.withheld.length > 0 && h("p.muted", `You withhold: ${listed(view.me.withheld.map(plain))}.`),
    view.me?.offers.length > 0 && section("Private offers", h("ul", view.me.offers.map(offer))),
    section(
      "Deals",
      Object.keys(view.deals).length
        ? h(
            "ul",
            Object.entries(view.deals).map((each) => deal(table, ...each)),
          )
        : h("p.muted", "None yet."),
    ),
  ];
}

function deal(table, id, { by, to, terms, spice: asked, offer, struck, cancel_asked_by }) {
  return h(
    "li.deal",
    { "data-deal": id },
    h("p", factionTag(by), struck ? " agreed with " : " propose to ", factionTag(to)),
    h("blockquote", terms),
    asked > 0 && h("p", `${name(to)} ${struck ? "paid" : "would pay"} `, spice(asked)),
    offer > 0 && h("p", `${name(by)} ${struck ? "paid" : "would pay"} `, spice(offer)),
    cancel_asked_by && h("p.muted", `${name(cancel_asked_by)} ask to cancel it.`),
    dealButtons(table, id),
  );
}

/** What the server offers this seat for a deal, and why not if it cannot be accepted. */
export function dealButtons(table, id) {
  const { seat, deals } = table.view;
  const { by, to, spice: asked, struck, cancel_asked_by } = deals[id];
  const prompt = [by, to].includes(seat) && cancel_asked_by !== seat && table.standing("answer_deal");
  if (!prompt) return null;
  const actions = to === seat && !struck ? actionsFor(table, prompt, id) : null;
  const answer = (label, action, kind) =>
    sender(label, () => table.play("answer_deal", { deal: id, action }), { class: kind, disabled: table.busy });
  return [
    actions?.blocked.accept && h("p.warning", `You cannot accept now. ${actions.blocked.accept.reason}`),
    h(
      "div.options",
      actions?.options.includes("accept") && answer(asked ? `Accept and pay ${asked} spice` : "Accept", "accept", "primary"),
      answer(struck ? "Cancel the deal" : to === seat ? "Refuse" : "Withdraw", "cancel", "quiet"),
    ),
  ];
}

const known = new Map();

/** The deal's `action` field as last read. It is read again whenever the game has moved. */
function actionsFor({ game, view, desk }, prompt, deal) {
  const key = `${game}/${view.seat}/${deal}`;
  const { cursor, field } = known.get(key) ?? {};
  if (cursor !== view.cursor) {
    const entry = { cursor: view.cursor, field };
    known.set(key, entry);
    desk.options(prompt, { deal }).then(
      ({ fields, next }) => {
        entry.field = next ?? fields.at(-1);
        redraw();
      },
      // The deal has just gone, or the line is down: the next drawing asks again.
      () => (entry.cursor = null),
    );
  }
  return field;
}
