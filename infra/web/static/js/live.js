// One game as this browser follows it: the view, the feed, the answer in the making and the commands it sends.

import { call, events, pause } from "./api.js";
import { redraw } from "./dom.js";
import { Draft } from "./editor/draft.js";
import { keep, keysOf, tokenOf } from "./keyring.js";
import { notice } from "./notice.js";

// Bots can take many steps a second; the view is read no oftener than this.
const BREATH_MS = 80;
const RECONNECT_MS = 1500;
// People would read an instant answer as having no choice. Bots take no notice of time.
const hesitation = (amongPeople) => (amongPeople ? 1000 + 2000 * Math.random() : 100);

export class LiveTable {
  view = null;
  feed = [];
  draft = null;
  opened = null; // the name of a prompt that the player has opened in place of the question
  busy = false;
  connected = true;
  problem = null;
  #stale = false;
  #reading = null;
  #drafts = new Map();
  #hesitating = new Set();

  constructor(game, signal) {
    this.game = game;
    this.signal = signal;
    this.path = `/api/games/${game}`;
    this.token = tokenOf(game);
    this.host = keysOf(game).host;
    this.actedAt = keysOf(game).proof?.cursor ?? Infinity;
    this.#follow();
  }

  /** Of two questions at once, the later is a side matter to settle first, such as an offer during Revival. */
  get question() {
    return this.view.prompts.findLast((prompt) => prompt.blocking);
  }

  /** This turn's shipments and moves by other factions since the seat last answered. Bots make them in a blink. */
  get arrivals() {
    return this.feed
      .filter(({ cursor, turn }) => cursor > this.actedAt && cursor <= this.view.cursor && turn === this.view.turn)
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

  open(name) {
    this.opened = name;
    this.#chooseDraft(true);
    redraw();
  }

  /** Whether this browser answers the questions that leave its seat no choice. The table itself must not skip them. */
  get skipping() {
    return Boolean(keysOf(this.game).skipping);
  }

  skip(skipping) {
    keep(this.game, { skipping });
    this.#answerAlone(this.draft);
    redraw();
  }

  /** The open question is one that the page will answer. If its answer is refused, it is the player's again. */
  get answersAlone() {
    return Boolean(this.draft?.noChoice && !this.draft.refused && this.skipping);
  }

  async #answerAlone(draft) {
    const due = () => draft === this.draft && this.answersAlone && !this.signal.aborted;
    if (!due() || this.#hesitating.has(draft)) return;
    this.#hesitating.add(draft);
    await pause(hesitation(this.view.chairs.filter((chair) => !chair.bot).length > 1));
    while (due() && (this.busy || !draft.settled)) await pause(BREATH_MS);
    this.#hesitating.delete(draft);
    if (!due()) return;
    const [{ answer }] = Object.values(draft.instant);
    draft.refused = !(await this.send("commands", { prompt: draft.prompt.id, values: answer }));
    redraw();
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

  async answer(prompt, values) {
    if (prompt.blocking) this.actedAt = this.view.cursor;
    if ((await this.send("commands", { prompt: prompt.id, values })) && this.opened === prompt.name) this.open(null);
  }

  /** Nothing else can be sent until the view shows the result. Gives the reply, or false if it was refused. */
  async send(route, body, options = {}) {
    if (this.busy) return false;
    this.busy = true;
    notice(null);
    redraw();
    const reply = await call(`${this.path}/${route}`, { token: this.token, body, ...options }).then(
      (sent) => sent ?? true,
      (problem) => notice(problem) ?? false,
    );
    await this.#refresh();
    this.busy = false;
    redraw();
    return reply;
  }

  async #follow() {
    while (!this.signal.aborted) {
      let caughtUp = false;
      try {
        for await (const { event, data } of events(
          `${this.path}/events?after=${this.feed.at(-1)?.cursor ?? 0}`,
          this.token,
          this.signal,
        )) {
          if (event === "step") this.feed.push(data);
          if (event === "ready") {
            caughtUp = this.connected = true;
            this.#take(data);
          }
          if (caughtUp) this.#keepProof();
          if (event === "step" && caughtUp) this.#refresh();
          if (event === "end") return await this.#refresh();
        }
      } catch (error) {
        if (error.passing === false) this.problem = error;
      }
      this.connected = false;
      redraw();
      if (this.problem) return;
      await pause(RECONNECT_MS);
    }
  }

  /** The link kept from last time must still be in the history. If it is not, it stays as the evidence. */
  #keepProof() {
    const { proof } = keysOf(this.game);
    const latest = this.feed.at(-1);
    // Another tab may be a few steps ahead of this one, but not ahead of a stream that has just caught up.
    if (!latest || (this.proofChecked && proof?.cursor > latest.cursor)) return;
    this.proofChecked = true;
    this.disputed = proof && this.feed[proof.cursor - 1]?.link !== proof.link;
    if (!this.disputed && this.token) keep(this.game, { proof: { cursor: latest.cursor, link: latest.link } });
  }

  #refresh() {
    this.#stale = true;
    return (this.#reading ??= this.#read().finally(() => (this.#reading = null)));
  }

  async #read() {
    while (this.#stale && !this.signal.aborted) {
      this.#stale = false;
      await call(this.path, { token: this.token }).then(
        (table) => this.#take(table),
        (problem) => this.signal.aborted || notice(problem),
      );
      if (this.#stale && !this.busy) await pause(BREATH_MS);
    }
  }

  #take({ view, chair, names, deadline, now }) {
    if (view.cursor < this.view?.cursor) return;
    const moved = view.cursor !== this.view?.cursor;
    const asked = this.view && this.question?.id;
    Object.assign(this, { view, chair, names, deadline: deadline && deadline - now + Date.now() });
    // A window is on a clock, so it must not wait unseen behind a half-written deal.
    if (this.question?.window && this.question.id !== asked) this.opened = null;
    // A question that could not be read while the line was down is read again.
    this.#chooseDraft(moved || Boolean(this.draft?.error));
    redraw();
  }

  #chooseDraft(refresh) {
    const opened = this.view.prompts.find((each) => each.name === this.opened);
    if (!opened) this.opened = null;
    const prompt = opened ?? this.question;
    for (const id of this.#drafts.keys())
      if (!this.view.prompts.some((each) => each.id === id)) this.#drafts.delete(id);
    if (prompt && !this.#drafts.has(prompt.id)) {
      const ask = (values) => call(`${this.path}/options`, { token: this.token, body: { prompt: prompt.id, values } });
      this.#drafts.set(prompt.id, new Draft(prompt, ask, `${this.game}/${this.view.seat}/${prompt.id}`));
    }
    const before = this.draft;
    this.draft = this.#drafts.get(prompt?.id) ?? null;
    const { draft } = this;
    if (refresh || draft !== before) draft?.refresh().then(() => this.#answerAlone(draft));
  }
}
