// Where the replay stands: the step, the eyes, and what has been read for them.

import { call } from "../api.js";
import { redraw } from "../dom.js";
import { notice } from "../notice.js";

const PLAY_MS = 700;

export class Viewer {
  moment = null;
  playing = null;
  #loading = false;
  #read = new Map();

  /** `way` is the {role, token} that was admitted. */
  constructor(game, signal, way, outline) {
    Object.assign(this, { game, signal, way, outline, path: `/api/games/${game}` });
    signal.addEventListener("abort", () => clearInterval(this.playing));
  }

  get(route, options) {
    return call(`${this.path}/${route}`, { token: this.way.token, ...options });
  }

  /** {reply} or {problem} once it has come, and until then {}. Each route is asked for once. */
  read(route) {
    if (!this.#read.has(route)) {
      const note = (outcome) => redraw(this.#read.set(route, outcome));
      note({});
      this.get(route, { signal: this.signal }).then(
        (reply) => note({ reply }),
        (problem) => note({ problem, retry: () => redraw(this.#read.delete(route)) }),
      );
    }
    return this.#read.get(route);
  }

  /** While the scrubber is dragged, only the newest wish is fetched. */
  async go(step, eyes = this.eyes) {
    this.step = Math.min(Math.max(step, this.outline.first), this.outline.steps);
    this.eyes = eyes;
    redraw();
    if (this.#loading) return;
    this.#loading = true;
    try {
      for (let shown; shown !== this.place && !this.signal.aborted; redraw()) {
        shown = this.place;
        this.moment = await this.get(`replay/${this.step}?eyes=${encodeURIComponent(this.eyes)}`);
        if (this.moment.steps !== this.outline.steps) {
          this.outline = await this.get("replay");
          this.#read.clear();
        }
      }
      if (!this.signal.aborted) history.replaceState(null, "", `#/replay/${this.game}/${this.place}`);
    } catch (problem) {
      notice(problem);
    }
    this.#loading = false;
  }

  get place() {
    return `${this.step}/${this.eyes}`;
  }

  byPhase(direction) {
    const starts = this.outline.marks.map((mark) => mark.step);
    this.go(
      direction > 0
        ? (starts.find((step) => step > this.step) ?? Infinity)
        : (starts.findLast((step) => step < this.step) ?? 0),
    );
  }

  togglePlay() {
    const advance = () => (this.step < this.outline.steps ? this.go(this.step + 1) : this.togglePlay());
    this.playing = this.playing ? clearInterval(this.playing) : setInterval(advance, PLAY_MS);
    redraw();
  }

  /** Only those who sat at the table, and the judge, are shown even that there was a whisper. */
  shows({ type }) {
    return type !== "whispered" || ["seat", "judge"].includes(this.way.role);
  }
}
