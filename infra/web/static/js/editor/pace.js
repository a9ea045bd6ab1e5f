// How long the page waits before it answers a question that leaves no choice.
//
// The other seats see only how long the table waited. That must not depend on whether the seat held a card, so the
// page takes as long as this player takes to let a real chance go by, and starts only once they are there to see it.

const KEY = "kanly.pace";
const REMEMBERED = 20;
const LONGEST_MS = 60_000;
// Until a player's own times are known they are taken to be like most people's: mostly brief, now and then long.
const USUAL = { median: 3000, spread: 0.6, weight: 3 };
const IDLE_MS = 120_000;

const times = () => JSON.parse(localStorage.getItem(KEY)) ?? {};
const kindOf = (prompt) => (prompt.window ? "window" : prompt.name);
const normal = () => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
const around = (median, spread) => median * Math.exp(spread * normal());

/** The player could have acted, and after this long did not. */
export function learn(prompt, ms) {
  const own = [...(times()[kindOf(prompt)] ?? []), Math.min(ms, LONGEST_MS)].slice(-REMEMBERED);
  localStorage.setItem(KEY, JSON.stringify({ ...times(), [kindOf(prompt)]: own }));
}

export function hesitation(prompt) {
  const own = times()[kindOf(prompt)] ?? [];
  const like = own[Math.floor(Math.random() * (own.length + USUAL.weight))];
  return like ? around(like, 0.2) : around(USUAL.median, USUAL.spread);
}

/** Gives a function that says whether the player is at the page, and calls `back` when they return to it. */
export function watchPresence(back, signal) {
  let stirred = Date.now();
  const present = () => !document.hidden && Date.now() - stirred < IDLE_MS;
  const stir = ({ type }) => {
    const away = type === "visibilitychange" || !present();
    stirred = Date.now();
    if (away) back();
  };
  for (const type of ["pointermove", "pointerdown", "keydown", "wheel", "visibilitychange"])
    document.addEventListener(type, stir, { signal, passive: true });
  return present;
}
