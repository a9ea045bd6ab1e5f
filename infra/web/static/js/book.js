// What is printed on the components and in the manual. The same for every game, so it is fetched once.

import { call } from "./api.js";
import { plain } from "./words.js";

export const book = {};

const byId = (list) => Object.fromEntries(Object.values(list).map((each) => [each.id, each]));

export async function openBook() {
  const paths = [
    "/static/arrakis.json",
    ...["names", "components", "cards", "factions", "tokens", "bots", "modules"].map((each) => `/api/${each}`),
  ];
  const [map, names, components, cards, factions, tokens, bots, modules] = await Promise.all(
    paths.map((path) => call(path)),
  );
  const printed = { cards: byId(components.cards.treachery), factions: byId(components.factions.factions) };
  Object.assign(book, {
    map,
    names,
    bots,
    modules: byId(modules),
    tokens: Object.fromEntries(Object.entries(tokens).map(([kind, notes]) => [kind, byId(notes)])),
    territories: byId([...components.board.territories, { id: "hidden_mobile_stronghold", kind: "stronghold" }]),
    blows: components.board.spice_blows,
    leaders: byId(components.factions.leaders),
    cards: byId(Object.values(cards).map((note) => ({ ...note, category: printed.cards[note.id].category }))),
    factions: byId(
      Object.values(factions).map((sheet) => ({ ...sheet, elite: printed.factions[sheet.id].elite?.name })),
    ),
  });
}

// As the log writes it.
export const name = (id) => book.names[id] ?? plain(id).replace(/ ./g, (initial) => initial.toUpperCase());
export const ruleOf = (id) => call(`/api/rules/${encodeURIComponent(id)}`);

// The random bot is for testing, not for company.
export const botLevels = () => book.bots.filter((level) => level !== "random");
