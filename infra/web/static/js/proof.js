// The link of the hash chain that a seat keeps. It gives way only to a later link of the same history.

import { call } from "./api.js";
import { redraw } from "./dom.js";
import { keep, keysOf } from "./keyring.js";
import { rested } from "./polling.js";

const LONGEST_PAGE = 1000;
const REST_MS = 1500;

export class Proof {
  /** The server's history does not hold the kept link, which then stays as the evidence. */
  disputed = false;

  constructor(table) {
    this.table = table;
    this.follow = rested(() => this.advance(), REST_MS, table.signal);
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
    if (!page) return;
    const holds = ({ cursor, link }) => page.entries[cursor - kept.cursor]?.link === link;
    const sound = holds(kept) && holds(next);
    if ((!sound && !(await this.#stillSeated())) || (keysOf(game).proof ?? kept).link !== kept.link) return;
    // A link that was shown and is gone already is the best evidence of all.
    if (holds(kept) || !keysOf(game).proof) keep(game, { proof: { cursor: next.cursor, link: next.link } });
    this.disputed = !sound;
    if (sound && next.cursor < feed.length) this.follow();
    redraw();
  }

  /** Once a substitute sits down, the token reads a spectator's feed, where the same cursors have other links. */
  #stillSeated() {
    const { path, token } = this.table;
    return call(path, { token }).then(
      ({ view }) => view.seat || view.status === "lobby",
      () => false,
    );
  }
}
