// How an option looks, by what its id names (a field's `of`): {label, mark, aside, note, rank}.

import { badge, strength } from "../bits.js";
import { book, name } from "../book.js";
import { h } from "../dom.js";
import { capital, noneOf, word } from "../words.js";

const token = (kind, mark) => (id) => ({
  label: book.tokens[kind][id].name,
  note: book.tokens[kind][id].text,
  mark: mark?.(id),
});
const place = (id) => ({ label: name(id) });

const LOOKS = {
  card: (id) => ({ label: name(id), note: book.cards[id]?.text, mark: cardMark(id) }),
  leader: (id, view, prompt) => {
    const { faction, strength: rank } = book.leaders[id] ?? {};
    const own = prompt === "keep_traitor" && "your own";
    return { label: name(id), mark: strength(id), rank, aside: faction === view.seat ? own : faction && name(faction) };
  },
  faction: (id, view) => ({
    label: name(id),
    mark: badge(id),
    aside: view.factions[id]?.ally && `ally of ${name(view.factions[id].ally)}`,
  }),
  territory: place,
  location: place,
  phase: (id) => ({ label: name(id) }),
  ambassador: token("ambassador", badge),
  terror: token("terror"),
  tech: token("tech"),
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
  return LOOKS[of]?.(id, view, prompt) ?? { label: word(id, prompt) };
}

export const isPlace = (field) => field.of === "location" || field.of === "territory";
