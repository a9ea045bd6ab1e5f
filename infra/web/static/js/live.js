// One game as this browser follows it: the view, the feed and the commands it sends.

import { call, events, pause } from "./api.js";
import { redraw, reopen } from "./dom.js";
import { Desk } from "./editor/desk.js";
import { keep, seatsOf, sitIn, waysInto } from "./keyring.js";
import { Marks } from "./marks.js";
import { moveOn, notice } from "./notice.js";
import { fetchSeats } from "./person.js";
import { polled, rested } from "./polling.js";
import { Proof } from "./proof.js";

// Bots can take many steps a second; the view is read no oftener than this.
const BREATH_MS = 80;
const PROCEDURE_MS = 400;
const RECONNECT_MS = 1500;
const PAST_FOR_WATCHERS = 4;

export class LiveTable {
  view = null;
  feed = [];
  battles = [];
  procedure = null;
  lostSeat = false; // a seat's token was refused, and the table was opened some other way
  busy = false;
  connected = true;
  problem = null;
  #events = [];
  #undone = [];
  #battlesStale = false;
  #followProcedure;
  #stale = false;
  #reading = null;

  constructor(game, signal) {
    this.game = game;
    this.signal = signal;
    this.path = `/api/games/${game}`;
    this.desk = new Desk(this);
    this.proof = new Proof(this);
    this.#followProcedure = rested(() => this.#readProcedure().catch(() => {}), PROCEDURE_MS, signal);
    this.#enter();
    for (const event of ["focus", "visibilitychange"]) addEventListener(event, () => this.marks?.sync(), { signal });
  }

  /** The cursor at which the player last answered, on any device. */
  get actedAt() {
    return this.marks.get("answered");
  }

  set actedAt(cursor) {
    this.marks.set("answered", cursor);
  }

  /** The feed's events after a cursor, each with its own. */
  eventsAfter(cursor) {
    return this.#events.slice(this.#events.findLastIndex((event) => event.cursor <= cursor) + 1);
  }

  /** Whether the judge has rewound the game to before this step. */
  isUndone(cursor) {
    return this.#undone.some(([first, last]) => first <= cursor && cursor <= last);
  }

  /** Of two questions at once, the later is a side matter to settle first, such as an offer during Revival. */
  get question() {
    return this.view.prompts.findLast((prompt) => prompt.blocking);
  }

  /** This turn's shipments and moves by other factions since the seat last answered. Bots make them in a blink. */
  get arrivals() {
    return this.feed
      .slice(this.view.seat ? this.actedAt : -PAST_FOR_WATCHERS, this.view.cursor)
      .filter(({ cursor, turn }) => turn === this.view.turn && !this.isUndone(cursor))
      .flatMap((entry) => entry.events)
      .filter(({ type, faction }) => ["forces_shipped", "forces_moved"].includes(type) && faction !== this.view.seat);
  }

  standing(name) {
    return this.view.prompts.find((prompt) => !prompt.blocking && prompt.name === name);
  }

  playerOf(faction) {
    const chair = this.view.chairs.find((each) => each.faction === faction);
    return chair.bot ? `${chair.bot} bot` : this.names[chair.number];
  }

  /** Answer a standing prompt outright. */
  play(name, values) {
    return this.standing(name) && this.send("commands", { prompt: this.standing(name).id, values });
  }

  /** Give a standing order that answers the open question. */
  order(name, values) {
    this.actedAt = this.view.cursor;
    return this.play(name, values);
  }

  /** Nothing else can be sent until the view shows the result. Gives the reply, or false if it was refused. */
  async send(route, body, options = {}) {
    if (this.busy) return false;
    this.busy = true;
    notice(null);
    redraw();
    const { reply = false, problem } = await call(`${this.path}/${route}`, {
      token: this.token,
      body,
      ...options,
    }).then(
      (sent) => ({ reply: sent ?? true }),
      (problem) => ({ problem }),
    );
    await this.#refresh();
    if (problem && !this.signal.aborted) notice(problem);
    this.busy = false;
    redraw();
    return reply;
  }

  /** Try each way in that this browser has, until one is not refused. */
  async #enter() {
    if (!seatsOf(this.game).length) await fetchSeats(this.game);
    const ways = waysInto(this.game);
    this.host = ways.find((way) => way.role === "host")?.token;
    let first;
    for (const way of ways) {
      this.#use(way);
      this.lostSeat = way.role !== "seat" && ways[0].role === "seat";
      const problem = await this.#follow();
      if (!problem) return;
      if (problem.barred && way.role === "seat" && (await fetchSeats(this.game))) return reopen();
      // What is on the page was shown to the token that has just been refused.
      if (problem.barred && this.feed.length) return reopen();
      first = problem.barred ? (first ?? problem) : problem;
      if (!problem.barred) break;
    }
    this.problem = first;
    redraw();
  }

  #use(way) {
    Object.assign(this, { way, token: way.token, marks: new Marks(this.game, way.role === "seat" && way.token) });
  }

  /** Until the game ends or the page is left. Gives the problem, if the server will not have it. */
  async #follow() {
    while (!this.signal.aborted) {
      try {
        if (await this.#listen()) return;
      } catch (error) {
        if (error.code === "cursor_ahead") return this.#startOver();
        if (error.passing === false) return error;
      }
      this.connected = false;
      redraw();
      await pause(RECONNECT_MS);
    }
  }

  /** One connection. The server refuses or ends it if its history no longer holds the page's last step. */
  async #listen() {
    const last = this.feed.at(-1);
    const path = `${this.path}/events${last ? `?after=${last.cursor}&link=${last.link}` : ""}`;
    let caughtUp = false;
    for await (const { event, data } of events(path, this.token, this.signal)) {
      if (event === "reset") return this.#startOver().then(() => true);
      if (event === "step") {
        this.#add(data);
        if (caughtUp) this.#refresh();
      }
      if (event === "ready") {
        if (this.way.role === "seat") {
          sitIn(this.game, this.way.slot);
          keep(this.game, { chair: data.chair });
          // While a substitute plays, the token follows a spectator's feed, whose cursors are not the seat's.
          if (!data.view.seat && !["lobby", "closed"].includes(data.view.status))
            this.#use({ ...this.way, role: "away" });
          else this.calls ??= this.#watchCalls();
        }
        await Promise.all([this.marks.sync(), this.#readBattles(), this.#readProcedure()]);
        caughtUp = this.connected = true;
        this.#take(data);
      }
      if (caughtUp) this.proof.follow();
      if (event === "end") return Promise.all([this.#refresh(), this.proof.advance()]);
    }
  }

  /** An answer from the judge is no step of the game, so it is looked for while a call is open. */
  #watchCalls() {
    const read = () => call(`${this.path}/calls`, { token: this.token });
    return polled(read, this.signal, (calls) => calls.some((each) => !each.answer));
  }

  #add(entry) {
    this.feed.push(entry);
    for (const event of entry.events) {
      this.#events.push({ ...event, cursor: entry.cursor });
      if (event.type === "game_rewound") this.#undone = event.undone ?? [];
      if (event.type === "battle_ended") this.#battlesStale = true;
    }
  }

  /** The database went back in time, or was swapped. What the page was shown of the old history is kept as proof. */
  async #startOver() {
    await this.proof.advance();
    if (!this.signal.aborted) reopen();
  }

  async #readProcedure() {
    this.procedure = await call(`${this.path}/procedure`, { token: this.token });
    redraw();
  }

  async #readBattles() {
    if (!this.#battlesStale || this.way.role !== "seat") return;
    this.#battlesStale = false;
    await call(`${this.path}/battles`, { token: this.token }).then(
      (battles) => (this.battles = battles),
      () => (this.#battlesStale = true),
    );
  }

  #refresh() {
    this.#stale = true;
    return (this.#reading ??= this.#read().finally(() => (this.#reading = null)));
  }

  async #read() {
    while (this.#stale && !this.signal.aborted) {
      this.#stale = false;
      await Promise.all([call(this.path, { token: this.token }), this.#readBattles()]).then(
        ([table]) => this.#take(table),
        // The stream is refused too if the token is, and then finds another way in.
        (problem) => this.signal.aborted || problem.barred || !this.connected || notice(problem),
      );
      if (this.#stale && !this.busy) await pause(BREATH_MS);
    }
  }

  #take({ view, chair, names, title, league, league_name, people, doubled, deadline, now }) {
    // A seat that a substitute takes or gives back has another feed, with other cursors.
    if (this.view && this.view.status !== "lobby" && view.seat !== this.view.seat) return reopen();
    if (view.cursor < this.view?.cursor) return;
    if ((this.feed[view.cursor - 1]?.link ?? view.link) !== view.link) return this.#startOver();
    const first = !this.view;
    const moved = view.cursor !== this.view?.cursor;
    const asked = this.view && this.question?.id;
    Object.assign(this, { view, chair, names, title, league, league_name, people, doubled });
    this.deadline = deadline && deadline - now + Date.now();
    if (this.question?.id !== asked) moveOn();
    if (moved && !first) this.#followProcedure();
    this.desk.follow(moved);
  }
}
