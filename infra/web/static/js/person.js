// The person who is signed in, if anyone is. A guest needs none of this.

import { call } from "./api.js";
import { forgetSeatsOf, keep, keepSeat, seatsOf } from "./keyring.js";

const KEY = "kanly.person";

/** {player, name, token}, or null. */
export const me = () => JSON.parse(localStorage.getItem(KEY));
export const asPerson = (token = me()?.token) => (token ? { "Kanly-Player": token } : {});

/** A call in the person's name. A sign-in link that was revoked elsewhere signs this browser out. */
export const callAsMe = (path, options) =>
  call(path, { ...options, headers: asPerson() }).catch((problem) => {
    if (problem.code === "unknown_player") localStorage.removeItem(KEY);
    throw problem;
  });

/** Safari clears a site's storage after a week without a visit, but not a cookie that the server set. */
export const renewSession = () => callAsMe("/api/session", { method: "POST" });

export async function recallPerson() {
  const known = me() ?? (await call("/api/session").catch(() => null));
  if (known) localStorage.setItem(KEY, JSON.stringify(known));
}

export function become({ player, name, token }) {
  localStorage.setItem(KEY, JSON.stringify({ player, name, token }));
  return renewSession();
}

/** The person's seats leave this browser with them. Signing in brings them back. */
export async function leave() {
  await call("/api/session", { method: "DELETE" });
  if (me()) forgetSeatsOf(me().player);
  localStorage.removeItem(KEY);
}

/** Fetch the person's seats at a table into this browser. Says whether one of them is new to it. */
export async function fetchSeats(game) {
  if (!me()) return false;
  const { player } = me();
  const given = await callAsMe(`/api/me/games/${game}`, { method: "POST" }).catch(() => []);
  const fresh = given.filter(
    ({ chair, token }) => chair != null && !seatsOf(game).some((each) => each.token === token),
  );
  for (const { chair, token } of fresh) keepSeat(game, token, chair, player);
  const host = given.find((each) => each.host && each.chair == null);
  if (host) keep(game, { host: host.token, player, since: Date.now() });
  return fresh.length > 0;
}

/** Make a guest's seat, and the host's place if it has that, the person's. */
export async function claim(game, slot) {
  for (const token of [slot.token, slot.host].filter(Boolean))
    await callAsMe(`/api/games/${game}/claim`, { token, method: "POST" });
  keep(game, { player: me().player }, slot.slot);
}
