// What this browser keeps for each game: its tokens, its invitations and the latest link of the chain.

const PREFIX = "kanly.game.";
const read = (storage, game) => JSON.parse(storage.getItem(PREFIX + game));

// A second seat at one table belongs to its tab alone, so that it does not displace the first.
const home = (game) => (read(sessionStorage, game) ? sessionStorage : localStorage);

export const keysOf = (game) => read(home(game), game) ?? {};
export const keep = (game, more) => home(game).setItem(PREFIX + game, JSON.stringify({ ...keysOf(game), ...more }));
export const tokenOf = (game) => keysOf(game).token ?? keysOf(game).host;

export function keepSeat(game, token) {
  const held = keysOf(game).token;
  if (held && held !== token) sessionStorage.setItem(PREFIX + game, "{}");
  keep(game, { token, since: Date.now() });
}

/** One token for each game, the newest first. */
export function allTokens() {
  const games = Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  return games
    .sort((a, b) => keysOf(b).since - keysOf(a).since)
    .map(tokenOf)
    .filter(Boolean);
}

export const myName = () => localStorage.getItem("kanly.name") ?? "";
export const keepName = (name) => localStorage.setItem("kanly.name", name);
