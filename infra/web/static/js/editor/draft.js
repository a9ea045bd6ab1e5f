// An answer in the making. The server says which field comes next, what it offers and what it starts at; a draft
// remembers what the player chose. The controls, the button and the command all read `value`, so they agree.

import { redraw } from "../dom.js";
import { fits, hasNoChoice, held } from "./values.js";

export class Draft {
  action = null; // the opening field, if it is a choice of actions
  instant = {}; // actions that need nothing more, each with its complete answer
  forms = []; // the other actions
  state = null; // the latest options reply
  settled = false;
  error = null;
  #unchecked = new Set(); // fields changed since the latest reply
  #outdated = true; // the game has moved on since the latest reply
  #round = 0;
  #work = null;

  /** `ask(partial)` is the options call. Choices are kept under `key`, so that a reload finds them again. */
  constructor(prompt, ask, key) {
    this.prompt = prompt;
    this.ask = ask;
    this.key = `kanly.draft.${key}`;
    this.wishes = JSON.parse(sessionStorage.getItem(this.key)) ?? {};
  }

  forget() {
    this.wishes = {};
    sessionStorage.removeItem(this.key);
  }

  /** Read the prompt afresh: a bribe or a gift can change the options of a prompt that stays open. */
  refresh() {
    this.#outdated = true;
    return this.#latest(async () => {
      const opening = await this.ask({});
      const first = opening.fields[0] ?? opening.next;
      if (first?.name !== "action") return { action: null, instant: {}, forms: [], state: await this.#walk({}, opening) };
      const only = first.options.length === 1;
      const replies = only ? [opening] : await Promise.all(first.options.map((action) => this.ask({ action })));
      const instant = Object.fromEntries(
        replies.filter((reply) => !reply.next).map((reply) => [reply.answer.action, reply]),
      );
      const forms = first.options.filter((action) => !(action in instant));
      const action = forms.includes(this.wishes.action) ? this.wishes.action : forms[0];
      const state = action ? await this.#walk({ action }, replies[first.options.indexOf(action)]) : null;
      return { action: first, instant, forms, state };
    });
  }

  choose(name, value) {
    this.write(name, value);
    this.#unchecked.add(name);
    if (this.#outdated) return this.refresh();
    const { fields, answer } = this.state;
    const place = fields.findIndex((field) => this.#unchecked.has(field.name));
    const earlier = place < 0 ? fields : fields.slice(0, place);
    const partial = Object.fromEntries(earlier.map((field) => [field.name, answer[field.name]]));
    // The reply so far, cut back to this field, saves asking for it again.
    const reply = { ...this.state, fields: earlier, answer: partial, next: fields[place] ?? this.state.next };
    return this.#latest(async () => ({ state: await this.#walk(partial, reply) }));
  }

  /** Words change no later field, so typing them needs no call. */
  write(name, value) {
    this.wishes[name] = value;
    sessionStorage.setItem(this.key, JSON.stringify(this.wishes));
    redraw();
  }

  get fields() {
    return this.state
      ? [...this.state.fields, this.state.next].filter((field) => field && field.name !== this.action?.name)
      : [];
  }

  /** The seat is asked only so that the others cannot tell that it has no choice. */
  get noChoice() {
    return this.prompt.blocking && !this.state && this.action?.options.length === 1;
  }

  value(field) {
    return hasNoChoice(field) ? this.state.answer[field.name] : held(field, this.wishes[field.name]);
  }

  /** The first field that holds the answer back. */
  get wanting() {
    return this.fields.find((field) => {
      const value = this.value(field);
      return !fits(field, value) || (field.type === "text" && !field.optional && !value.trim());
    });
  }

  get complete() {
    return !this.error && this.state?.next === null && !this.wanting;
  }

  /** The server's price, total and notes; null while they are for other values than those shown. */
  get reckoning() {
    const { next } = this.state ?? {};
    return this.#unchecked.size || this.error || (next && this.value(next) !== undefined) ? null : this.state;
  }

  /** The whole answer, once the latest change has been checked. Null if it is not what the player was looking at. */
  async answer() {
    const choices = () => this.fields.filter((field) => !hasNoChoice(field));
    const shown = () => JSON.stringify(choices().map((field) => [field.name, this.value(field)]));
    const [before, reckoned] = [shown(), this.reckoning];
    while (!this.settled) await this.#work;
    if (!this.complete || shown() !== before || (reckoned && reckoned.price !== this.state.price)) return null;
    return { ...this.state.answer, ...Object.fromEntries(choices().map((field) => [field.name, this.value(field)])) };
  }

  /** Answer field after field, until one needs the player. */
  async #walk(partial, reply) {
    while (reply.next) {
      const { name } = reply.next;
      const value = held(reply.next, this.wishes[name]);
      if (!fits(reply.next, value)) break;
      partial = { ...partial, [name]: value };
      reply = await this.ask(partial);
    }
    return reply;
  }

  /** Only the newest piece of work may change the draft. */
  #latest(work) {
    const round = ++this.#round;
    this.settled = false;
    redraw();
    const finish = (changes) => {
      if (round !== this.#round) return;
      Object.assign(this, { error: null, settled: true }, changes);
      this.#unchecked.clear();
      this.#outdated = Boolean(this.error);
      redraw();
    };
    return (this.#work = work().then(finish, (error) => finish({ error })));
  }
}
