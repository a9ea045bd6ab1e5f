// What this browser keeps for each game: its tokens, its invitations and the latest link of the chain.
// No token is thrown away for being refused, as a server that is on the wrong database for a while refuses them all.

const PREFIX = "kanly.game.";
const JUDGE = "kanly.judge";
const read = (slot) => JSON.parse(localStorage.getItem(slot)) ?? {};

/** Each seat has a slot, so that a second seat at one table does not displace the first. */
const slots = (game = "") =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX + game))
    .sort()
    .map((slot) => ({ ...read(slot), slot }));

// Which of its seats a tab shows is that tab's own affair.
const slotOf = (game) => sessionStorage.getItem(`kanly.seat.${game}`) ?? PREFIX + game;
export const sitIn = (game, slot) => sessionStorage.setItem(`kanly.seat.${game}`, slot);

export const keysOf = (game) => read(slotOf(game));
export const keep = (game, more, slot = slotOf(game)) =>
  localStorage.setItem(slot, JSON.stringify({ ...read(slot), ...more }));
export const seatsOf = (game) => slots(game).filter((each) => each.token);
export const linksOf = (game) => slots(game).flatMap((each) => each.proof?.link ?? []);

/** Keep a token that works. It takes the place of the chair's last one, and so inherits its proof. */
export function keepSeat(game, token, chair, player) {
  const held = slots(game);
  const same = held.find((each) => each.token === token || (each.chair ?? (!each.token && chair)) === chair);
  sitIn(game, same?.slot ?? PREFIX + game + (held.length ? `.${Date.now()}` : ""));
  keep(game, { token, chair, since: Date.now(), ...(player && { player }) });
}

/** The proof stays, as it is no secret and cannot be had again. */
export function forgetSeatsOf(player) {
  for (const { slot, chair, proof } of slots().filter((each) => each.player === player))
    localStorage.setItem(slot, JSON.stringify({ chair, proof }));
}

/** All that might open a game, as {role, token, slot}: this tab's seat first, and last of all nothing. */
export function waysInto(game) {
  const held = slots(game).sort((a, b) => (b.slot === slotOf(game)) - (a.slot === slotOf(game)));
  const ways = (role, field) => held.map((each) => ({ role, token: each[field], slot: each.slot }));
  const all = [...ways("seat", "token"), ...ways("host", "host"), { role: "judge", token: judgeToken() }];
  return [...all.filter((way) => way.token), { role: "watcher" }];
}

export const keepShare = (game, token) => localStorage.setItem(`kanly.shared.${game}`, token);

/** The judge sees the most of a replay, and a friend's link more than nothing. */
export function waysToReview(game) {
  const shared = { role: "shared", token: localStorage.getItem(`kanly.shared.${game}`) };
  const ways = waysInto(game).sort((a, b) => (b.role === "judge") - (a.role === "judge"));
  return shared.token ? ways.toSpliced(-1, 0, shared) : ways;
}

/** One token for each seat, the newest first. */
export const allTokens = () =>
  slots()
    .sort((a, b) => b.since - a.since)
    .map((each) => each.token ?? each.host)
    .filter((token) => /^[\w-]{1,64}$/.test(token ?? ""));

/** The judge's token opens every game, so it lasts no longer than the tab. */
export const judgeToken = () => sessionStorage.getItem(JUDGE);
export const signIn = (token) => sessionStorage.setItem(JUDGE, token);
export const signOut = () => sessionStorage.removeItem(JUDGE);

export const myName = () => localStorage.getItem("kanly.name") ?? "";
export const keepName = (name) => localStorage.setItem("kanly.name", name);

// The first release kept a second seat in its tab alone.
for (const key of Object.keys(sessionStorage).filter((each) => each.startsWith(PREFIX))) {
  const slot = `${key}.${Date.now()}`;
  localStorage.setItem(slot, sessionStorage.getItem(key));
  sitIn(key.slice(PREFIX.length), slot);
  sessionStorage.removeItem(key);
}
