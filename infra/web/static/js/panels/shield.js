// What lies behind a seat's shield: spice, hand, traitors, leaders and what it has learned.

import { button, facts, factionTag, section, spice, strength } from "../bits.js";
import { book, name } from "../book.js";
import { h } from "../dom.js";
import { cardMark } from "../editor/things.js";
import { showFaction, showNote } from "../sheet.js";
import { listed, plain, word } from "../words.js";
import { holdings } from "./holdings.js";
import { ambassadorsIn, leaders, tokenChip } from "./seats.js";

/** `underCard(id)` adds a live table's controls to a card in hand. */
export function shieldPanel(view, own, underCard = () => null) {
  const { faction } = own;
  const state = view.factions[faction];
  const terror = Object.keys(own.terror).filter((token) => own.terror[token] !== "removed");
  const traitor = (id) =>
    h(
      "li",
      strength(id),
      h("span", name(id)),
      h(
        "span.muted",
        book.leaders[id] && name(book.leaders[id].faction),
        state.revealed_traitors.includes(id) && ", revealed",
      ),
    );
  return h(
    `section.shield.f-${faction}`,
    { "aria-label": `Behind the shield of ${name(faction)}` },
    h(
      "header",
      h("h2", factionTag(faction)),
      h("span.purse", spice(own.spice)),
      button("Powers", () => showFaction(faction, view.rules.advanced), { class: "quiet" }),
    ),
    own.traitors.length > 0 &&
      section(
        faction === "tleilaxu" ? "Face Dancers" : "Traitors",
        h("ul.leaders.traitors", own.traitors.map(traitor)),
      ),
    section(
      `Hand, ${own.hand.length} of ${state.hand_limit}`,
      own.hand.length
        ? h(
            "ul.hand",
            own.hand.map((id) => card(id, underCard(id))),
          )
        : h("p.muted", "No cards."),
    ),
    holdings(view, faction),
    own.learned.length > 0 && section("Learned", h("ul.learned", own.learned.map(learned))),
    section("Leaders", leaders(view, faction)),
    faction === "ecaz" && ambassadorsIn(view, "supply", "Ambassadors in supply"),
    terror.length > 0 &&
      section(
        "Terror tokens",
        h(
          "div.chips",
          terror.map((id) => tokenChip("terror", id, own.terror[id])),
        ),
      ),
    own.cache.length > 0 &&
      section(
        "Cache",
        h(
          "div.chips",
          own.cache.map((id) => button(name(id), () => showNote(book.cards[id]), { class: "chip" })),
        ),
      ),
    facts([
      own.prediction && ["Prediction", `${name(own.prediction[0])} on turn ${own.prediction[1]}`],
      own.no_field != null && ["No-Field on the map", own.no_field],
      own.battle_losses > 0 && ["Forces lost in battle", own.battle_losses],
      own.pledge > 0 && ["Pledged to your ally", spice(own.pledge)],
      own.ally_pledge > 0 && ["Your ally pledges", spice(own.ally_pledge)],
    ]),
  );
}

export const card = (id, extra) =>
  h(
    `li.card.${book.cards[id].category}`,
    { "data-card": id },
    h("b", cardMark(id), name(id)),
    h("p", book.cards[id].text),
    extra,
  );

function learned({ what, about, items, turn }) {
  const whose = about in book.factions ? name(about) : word(about);
  const subject = {
    cards: about in book.factions ? `${whose}'s hand` : whose,
    some_cards: `In ${whose}'s hand`,
    traitors: `A traitor of ${whose}`,
    storm_card: "The next storm",
    spice_card: "The next spice card",
    no_field: "The No-Field",
    accounts: `${whose} have`,
  }[what];
  return h("li", h("span.muted", `${subject ?? plain(what)}, turn ${turn}: `), listed(items.map(name)) || "nothing");
}
