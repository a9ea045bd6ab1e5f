// How an option looks, by what its id names (a field's `of`): {label, mark, aside, note, rank}.

import { badge, strength } from "../bits.js";
import { book, name } from "../book.js";
import { h } from "../dom.js";
import { notesOn } from "../map/places.js";
import { noteOn, skillOf } from "../panels/holdings.js";
import { capital, noneOf, word } from "../words.js";

const token = (kind, id) => ({ label: noteOn(kind, id).name, note: noteOn(kind, id).text });
const place = (id, view) => ({
  label: name(id),
  note: notesOn(view, id)
    .map((each) => each.text)
    .join(" "),
});

const LOOKS = {
  card: (id) => ({ label: name(id), note: book.cards[id]?.text, mark: cardMark(id) }),
  leader: (id, view, prompt) => {
    const { faction, strength: rank } = book.leaders[id] ?? {};
    const own = prompt === "keep_traitor" && "your own";
    const skill = skillOf(view, id) && token("skill", skillOf(view, id));
    const aside = faction === view.seat ? own || skill?.label : faction && name(faction);
    return { label: name(id), mark: strength(id), rank, aside, note: prompt === "battle_plan" && skill?.note };
  },
  faction: (id, view) => ({
    label: name(id),
    mark: badge(id),
    aside: view.factions[id]?.ally && `ally of ${name(view.factions[id].ally)}`,
  }),
  territory: place,
  location: place,
  phase: (id) => ({ label: name(id) }),
  ambassador: (id) => ({ ...token("ambassador", id), mark: badge(id) }),
  window: (id, view) => ({ label: capital(view.windows.find((each) => each.id === id)?.name ?? name(id)) }),
  deal: (id, view) => ({
    label: `${name(view.deals[id]?.by)} and ${name(view.deals[id]?.to)}`,
    note: view.deals[id]?.terms,
  }),
};

export function cardMark(id) {
  const category = book.cards[id]?.category;
  return (
    category &&
    h(
      `span.card-mark.${category}`,
      { title: capital(category) },
      { weapon: "†", defense: "◈", special: "✦", worthless: "○" }[category],
    )
  );
}

export function look(of, id, view, prompt) {
  if (id === "none") return { label: noneOf(of) };
  if (of in LOOKS) return LOOKS[of](id, view, prompt);
  return book.tokens[of]?.[id] ? token(of, id) : { label: word(id, prompt) };
}

export const isPlace = (field) => field.of === "location" || field.of === "territory";
