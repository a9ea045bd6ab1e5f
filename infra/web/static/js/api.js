// Calls to the service. A token travels only in a header, never in an address.

import { refusalWords } from "./words.js";

const RETRY_AFTER_MS = [300, 1000, 2000, 4000];
// The server pings every 15 seconds, so a longer silence is a dead connection.
const SILENCE_MS = 40_000;

// The service words these for programs.
const FOR_PEOPLE = {
  token_needed: "This table is not open to watchers. If you play at it, open your seat's link in this browser.",
  unknown_token: "This browser's key to the table no longer works.",
  unknown_player: "Your sign-in link has been replaced, so you are signed out here. Open the new one.",
  wrong_token: "That is not open to you at this table.",
  not_json: "That could not be sent as it is. Look for an unusual character, and try again.",
  too_large: "That is too long to send.",
  too_many_streams: "This table is open in too many tabs. Close one of them.",
  busy: "The game was moving too fast for that. Try again.",
  database_unavailable: "The server cannot reach its games just now. Try again in a moment.",
};

export class Problem extends Error {
  constructor(status, { detail, title, code, rule, why }) {
    super(refusalWords({ code }) ?? FOR_PEOPLE[code] ?? detail ?? title);
    Object.assign(this, { status, code, rule, why });
  }

  /** It is over as soon as any call succeeds. */
  get unreachable() {
    return this.status === 0 || this.status > 500;
  }

  /** Another token may help. */
  get barred() {
    return this.status === 401 || this.status === 403;
  }

  /** Trying again may help. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const randomHex = (bytes = 16) =>
  [...crypto.getRandomValues(new Uint8Array(bytes))].map((n) => n.toString(16).padStart(2, "0")).join("");
const UNREACHABLE = { detail: "The server cannot be reached." };

let reached = () => {};
export const whenReached = (listener) => (reached = listener);

export async function request(path, { token, body, method = body ? "POST" : "GET", headers, ...more } = {}) {
  // A header cannot carry every character, and the failure would look like a dropped line.
  if (/[^ -~]/.test(token ?? "")) throw new Problem(401, { code: "unknown_token" });
  const sent = {
    ...headers,
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(body && { "Content-Type": "application/json" }),
  };
  const response = await fetch(path, { method, headers: sent, body: body && JSON.stringify(body), ...more }).catch(
    () => null,
  );
  if (!response) throw new Problem(0, UNREACHABLE);
  if (!response.ok) throw new Problem(response.status, await response.json().catch(() => UNREACHABLE));
  reached();
  return response;
}

/** A call that is tried again if the line drops. Every try has the same key, so it acts once. */
export async function call(path, options = {}) {
  const headers = { ...options.headers, ...((options.body || options.method) && { "Idempotency-Key": randomHex() }) };
  for (const wait of [...RETRY_AFTER_MS, null]) {
    try {
      const response = await request(path, { ...options, headers });
      return response.status === 204 ? null : await response.json();
    } catch (error) {
      if (wait === null || error.passing === false) throw error;
      await pause(wait);
    }
  }
}

/** The first of some ways in, each {token}, that a path admits, with its reply. Fails as the first of them did. */
export async function admitted(path, ways) {
  let refusal;
  for (const way of ways) {
    try {
      return { way, reply: await call(path, { token: way.token }) };
    } catch (problem) {
      if (!problem.barred) throw problem;
      refusal ??= problem;
    }
  }
  throw refusal;
}

/** Yields {event, data} from a stream of server-sent events. EventSource could not send the token. */
export async function* events(path, token, signal) {
  const response = await request(path, { token, signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const watchdog = setTimeout(() => reader.cancel(), SILENCE_MS);
    const { value, done } = await reader.read().finally(() => clearTimeout(watchdog));
    if (done) return;
    const messages = (rest + value).split("\n\n");
    rest = messages.pop();
    for (const lines of messages.map((message) => message.split("\n"))) {
      const field = (name) => lines.find((line) => line.startsWith(`${name}: `))?.slice(name.length + 2);
      if (field("event")) yield { event: field("event"), data: JSON.parse(field("data") || "null") };
    }
  }
}
