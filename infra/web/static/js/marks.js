// How far the player has read, as cursors of the feed. A seat's marks are kept by the server, for its other devices.

import { call } from "./api.js";
import { redraw } from "./dom.js";

export class Marks {
  #cursors = {};

  /** A watcher has no seat to keep them under, and gives no token. */
  constructor(game, token) {
    Object.assign(this, { token, path: `/api/games/${game}/marks`, slot: `kanly.marks.${game}` });
    if (!token) this.#cursors = JSON.parse(localStorage.getItem(this.slot)) ?? {};
  }

  get(name) {
    return this.#cursors[name] ?? 0;
  }

  set(name, cursor) {
    if (!(cursor > this.get(name))) return;
    this.#cursors[name] = cursor;
    if (this.token) this.sync({ [name]: cursor });
    else localStorage.setItem(this.slot, JSON.stringify(this.#cursors));
    redraw();
  }

  /** Learn what other devices have read. A failure only shows something as new once more, so it is not reported. */
  async sync(body) {
    if (!this.token) return;
    const stored = await call(this.path, { token: this.token, body, keepalive: true }).catch(() => ({}));
    for (const [name, cursor] of Object.entries(stored)) this.#cursors[name] = Math.max(cursor, this.get(name));
    redraw();
  }
}
