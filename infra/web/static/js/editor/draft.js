// An answer in the making. The server says which field comes next and what it offers; a draft remembers what
// the player chose, and fills in whatever has a natural starting value.

import { redraw } from "../dom.js";
import { TYPES } from "./values.js";

export class Draft {
  /** `ask(partial)` is the options call. Choices are kept under `key`, so that a reload finds them again. */
  constructor(prompt, ask, key) {
    this.prompt = prompt;
    this.ask = ask;
    this.key = key;
    const kept = JSON.parse(sessionStorage.getItem("kanly.draft"));
    this.wishes = kept?.key === key ? kept.wishes : {};
    this.action = null; // the opening field, if it is a choice of actions
    this.instant = {}; // actions that need nothing more, each with its complete answer
    this.forms = []; // the other actions
    this.state = null; // the latest options reply
    this.settled = false;
    this.unchecked = new Set(); // fields changed since the latest reply
    this.error = null;
    this.refused = false; // an answer that the page sent for the player was refused
    this.round = 0;
  }

  /** Read the prompt afresh: a bribe or a gift can change the options of a prompt that stays open. */
  refresh() {
    return this.#latest(async () => {
      const opening = await this.ask({});
      const first = opening.fields[0] ?? opening.next;
      if (first?.name !== "action") return { state: await this.#walk({}, opening) };
      const replies = await Promise.all(first.options.map((action) => this.ask({ action })));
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
    this.#wish(name, value);
    this.unchecked.add(name);
    const { fields, answer } = this.state;
    const place = fields.findIndex((field) => this.unchecked.has(field.name));
    const earlier = place < 0 ? fields : fields.slice(0, place);
    const partial = Object.fromEntries(earlier.map((field) => [field.name, answer[field.name]]));
    // The reply so far, cut back to this field, saves asking for it again.
    const reply = { ...this.state, fields: earlier, answer: partial, next: fields[place] ?? this.state.next };
    return this.#latest(async () => ({ state: await this.#walk(partial, reply) }));
  }

  /** Words change no later field, so typing needs no call. */
  write(name, text) {
    this.#wish(name, text);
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
    if (field.name in this.wishes && (field.type === "text" || this.#beingEdited(field)))
      return this.wishes[field.name];
    return this.state.answer[field.name] ?? TYPES[field.type].start(field);
  }

  get complete() {
    const unwritten = (field) => field.type === "text" && !field.optional && !this.value(field).trim();
    return !this.error && this.state?.next === null && !this.fields.some(unwritten);
  }

  /** The whole answer once the latest change has been checked, or null. */
  async answer() {
    while (!this.settled) await this.work;
    if (!this.complete) return null;
    const texts = this.fields.filter((field) => field.type === "text").map((field) => [field.name, this.value(field)]);
    return { ...this.state.answer, ...Object.fromEntries(texts) };
  }

  #wish(name, value) {
    this.wishes[name] = value;
    this.edited = name;
    sessionStorage.setItem("kanly.draft", JSON.stringify({ key: this.key, wishes: this.wishes }));
  }

  #beingEdited(field) {
    return (
      this.unchecked.has(field.name) ||
      (field.name === this.edited && field === this.state.next && field.type !== "one_of")
    );
  }

  /** Answer field after field, until one needs the player. A count on its way to a legal total is left as it is. */
  async #walk(partial, reply) {
    while (reply.next) {
      const field = reply.next;
      const { fits, start } = TYPES[field.type];
      const wish = this.wishes[field.name];
      const value = fits(field, wish) || field.name === this.edited ? wish : start(field);
      if (!fits(field, value)) break;
      partial = { ...partial, [field.name]: value };
      reply = await this.ask(partial);
    }
    return reply;
  }

  /** Only the newest piece of work may change the draft. */
  #latest(work) {
    const round = ++this.round;
    this.settled = false;
    redraw();
    const finish = (changes) => {
      if (round === this.round) Object.assign(this, { error: null, settled: true, unchecked: new Set() }, changes);
      redraw();
    };
    return (this.work = work().then(finish, (error) => finish({ error })));
  }
}
