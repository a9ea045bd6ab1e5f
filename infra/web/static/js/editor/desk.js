// A seat's open prompts: which of them is in front of the player, a draft for each, and the questions that leave
// no choice, which the page answers. The table must ask those, or skipping them would show what the seat holds.

import { call } from "../api.js";
import { redraw } from "../dom.js";
import { keep, keysOf } from "../keyring.js";
import { QUIET } from "../words.js";
import { Draft } from "./draft.js";
import { hesitation, learn, watchPresence } from "./pace.js";

// Standing prompts that play no card and use no power.
const BUSINESS = ["set_order", "set_bid_order", "book_window", "propose_deal", "answer_deal", "bribe", "pledge", "withhold"];
// Bots take no notice of time.
const AMONG_BOTS_MS = 100;
const BEFORE_DEADLINE_MS = 2000;

export class Desk {
  /** The last question, other than a response window, that the page answered since the player did. */
  answeredAlone = null;
  #table;
  #drafts = new Map();
  #present;
  #timer = null;

  constructor(table) {
    this.#table = table;
    this.#present = watchPresence(() => this.#consider(), table.signal);
  }

  /** The draft in front of the player: of the prompt that they opened, or else of the table's question. */
  get draft() {
    return this.#drafts.get(this.#opened?.id) ?? this.#asked;
  }

  /** Take in a new view. If the game has `moved`, every option may have changed. */
  follow(moved) {
    const { prompts } = this.#table.view;
    // A draft's choices outlast it, as an interrupted question comes back under the same id.
    for (const id of this.#drafts.keys()) if (!prompts.some((each) => each.id === id)) this.#drafts.delete(id);
    if (!this.#opened) sessionStorage.removeItem(this.#slot);
    for (const prompt of new Set([this.#table.question, this.#opened])) if (prompt) this.#read(prompt, moved);
    this.#consider();
  }

  /** Put a prompt in front of the player, by its name; with null, go back to the question. */
  open(name) {
    sessionStorage.setItem(this.#slot, name ?? "");
    this.follow(true);
  }

  /** Drop what the player had opened, and what they had chosen in it. */
  cancel() {
    this.draft.forget();
    this.open(null);
  }

  options(prompt, values) {
    const { path, token } = this.#table;
    return call(`${path}/options`, { token, body: { prompt: prompt.id, values } });
  }

  async answer(draft, values) {
    const table = this.#table;
    const { prompt } = draft;
    const opened = prompt.id === this.#opened?.id;
    if (prompt.blocking) {
      table.actedAt = table.view.cursor;
      this.answeredAlone = null;
      if (this.amongPeople && draft.noticed && !draft.noChoice && QUIET.has(values.action))
        learn(prompt, Date.now() - draft.noticed);
    }
    if (!(await table.send("commands", { prompt: prompt.id, values }))) return;
    draft.forget();
    if (opened) this.open(null);
  }

  /** Whether the page answers for the player, and whether it does so while they are away. */
  get settings() {
    const { skipping = true, skippingAway = false } = keysOf(this.#table.game);
    return { skipping, skippingAway };
  }

  set(settings) {
    keep(this.#table.game, settings);
    this.#consider();
  }

  /** A seat that a bot has taken over still has its person, who may be watching. */
  get amongPeople() {
    return this.#table.view.chairs.filter((chair) => chair.name || !chair.bot).length > 1;
  }

  /** The table's question is one that the page is about to answer. */
  get answersAlone() {
    const draft = this.#asked;
    if (!draft?.noChoice || draft.error || draft.refused || !draft.noticed || !this.settings.skipping) return false;
    // The player may have been waiting for their turn to play a card or use a power.
    const mayPlay = (each) => !each.blocking && !BUSINESS.includes(each.name);
    return draft.prompt.window || !this.#table.view.prompts.some(mayPlay);
  }

  get #asked() {
    return this.#drafts.get(this.#table.view && this.#table.question?.id) ?? null;
  }

  get #slot() {
    return `kanly.opened.${this.#table.game}`;
  }

  get #opened() {
    const name = sessionStorage.getItem(this.#slot);
    return this.#table.view?.prompts.find((each) => each.name === name);
  }

  async #read(prompt, moved) {
    const { game, view } = this.#table;
    const known = this.#drafts.get(prompt.id);
    const draft =
      known ?? new Draft(prompt, (values) => this.options(prompt, values), `${game}/${view.seat}/${prompt.id}`);
    this.#drafts.set(prompt.id, draft);
    draft.prompt = prompt;
    // A question that could not be read while the line was down is read again.
    if (known && !moved && !draft.error) return;
    await draft.refresh();
    this.#consider();
  }

  #consider() {
    clearTimeout(this.#timer);
    redraw();
    const draft = this.#asked;
    if (!draft || this.#table.signal.aborted) return;
    if (!this.amongPeople || this.settings.skippingAway || this.#present()) draft.noticed ??= Date.now();
    if (!draft.settled || draft.sent) return;
    if (this.answersAlone) {
      draft.pause ??= this.amongPeople ? hesitation(draft.prompt) : AMONG_BOTS_MS;
      const due = Math.min(draft.noticed + draft.pause, (this.#table.deadline || Infinity) - BEFORE_DEADLINE_MS);
      this.#timer = setTimeout(() => this.#answerAlone(draft), due - Date.now());
    } else if (draft.prompt.window && !draft.announced) {
      // The whole table waits on a window, so it must not lie unseen behind a half-written deal.
      draft.announced = true;
      sessionStorage.removeItem(this.#slot);
    }
  }

  /** Not through the table's `send`, which would freeze whatever the player is typing. */
  async #answerAlone(draft) {
    const { path, token } = this.#table;
    const [{ answer }] = Object.values(draft.instant);
    draft.sent = true;
    try {
      await call(`${path}/commands`, { token, body: { prompt: draft.prompt.id, values: answer } });
      if (!draft.prompt.window) this.answeredAlone = { prompt: draft.prompt, action: answer.action };
    } catch (problem) {
      // Another tab of this seat may have been quicker. Anything else is for the player to see.
      draft.refused = problem.code !== "stale_prompt";
    }
    redraw();
  }
}
