// The link of the hash chain that a seat keeps. It gives way only to a later link of the same history.

import { call, pause } from "./api.js";
import { redraw } from "./dom.js";
import { keep, keysOf } from "./keyring.js";

const LONGEST_PAGE = 1000;
const REST_MS = 1500;

export class Proof {
  /** The server's history does not hold the kept link, which then stays as the evidence. */
  disputed = false;
  #due = false;
  #following = false;

  constructor(table) {
    this.table = table;
  }

  /** Keep up with the feed, without a call for each of the bots' steps. */
  async follow() {
    this.#due = true;
    if (this.#following) return;
    this.#following = true;
    while (this.#due && !this.table.signal.aborted) {
      this.#due = false;
      await this.advance();
      await pause(REST_MS);
    }
    this.#following = false;
  }

  /** One reply must hold both links. Two replies could come from two histories. */
  async advance() {
    const { game, feed, path, token, way } = this.table;
    if (way.role !== "seat" || !feed.length) return;
    const kept = keysOf(game).proof ?? feed.at(-1);
    // Another tab may be ahead of this one.
    const next = kept.cursor < feed.length ? feed[Math.min(feed.length, kept.cursor + LONGEST_PAGE - 1) - 1] : kept;
    const page = await call(`${path}/feed?after=${kept.cursor - 1}&limit=${next.cursor - kept.cursor + 1}`, {
      token,
    }).catch(({ code }) => code === "cursor_ahead" && { entries: [] });
    if (!page || (keysOf(game).proof ?? kept).link !== kept.link) return;
    const holds = ({ cursor, link }) => page.entries[cursor - kept.cursor]?.link === link;
    // A link that was shown and is gone already is the best evidence of all.
    if (holds(kept) || !keysOf(game).proof) keep(game, { proof: { cursor: next.cursor, link: next.link } });
    this.disputed = !holds(kept) || !holds(next);
    this.#due ||= !this.disputed && next.cursor < feed.length;
    redraw();
  }
}
