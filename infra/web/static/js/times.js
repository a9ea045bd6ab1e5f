// Times in words.

const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

/** To the two largest units: "1 day 6 hours". */
export function duration(seconds) {
  const first = UNITS.findIndex(([, size]) => seconds >= size);
  if (first < 0) return "under a second";
  let left = Math.floor(seconds);
  const parts = UNITS.slice(first, first + 2).map(([unit, size]) => {
    const count = Math.floor(left / size);
    left -= count * size;
    return count > 0 && `${count} ${unit}${count === 1 ? "" : "s"}`;
  });
  return parts.filter(Boolean).join(" ");
}

const roughly = (ms) => (ms < 60_000 ? "under a minute" : duration(60 * Math.floor(ms / 60_000)));

export const timeLeft = (deadline) => `${roughly(deadline - Date.now())} left`;
export const ago = (at) => `${roughly(Date.now() - at)} ago`;
export const moment = (at) => new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
