// The replay viewer: any step of a game, through any seat's eyes or with everything open.

import { call, request } from "../api.js";
import { button, labelled, select } from "../bits.js";
import { name } from "../book.js";
import { h, redraw, show, then } from "../dom.js";
import { keysOf, tokenOf } from "../keyring.js";
import { mapPanel } from "../map/map.js";
import { notice } from "../notice.js";
import { contestPanel } from "../panels/contest.js";
import { outcome, waiting } from "../panels/decision.js";
import { header, trail } from "../panels/header.js";
import { logLine } from "../panels/log.js";
import { shareable } from "../panels/menu.js";
import { commonsPanel, seatsPanel } from "../panels/seats.js";
import { shieldPanel } from "../panels/shield.js";
import { tabbed } from "../panels/tabs.js";
import { PHASES, plain } from "../words.js";
import { plainPage, shutOut, sorry } from "./plain.js";

const JUDGE = "kanly.judge";
const PLAY_MS = 700;

class Replay {
  moment = null;
  audit = null;
  playing = null;
  #loading = false;

  constructor(game, signal) {
    Object.assign(this, {
      game,
      signal,
      path: `/api/games/${game}`,
      token: sessionStorage.getItem(JUDGE) ?? tokenOf(game),
    });
    signal.addEventListener("abort", () => clearInterval(this.playing));
  }

  get(route) {
    return call(`${this.path}/${route}`, { token: this.token });
  }

  /** While the scrubber is dragged, only the newest wish is fetched. */
  async go(step, eyes = this.eyes) {
    this.step = Math.min(Math.max(step, this.outline.first), this.outline.steps);
    this.eyes = eyes;
    redraw();
    if (this.#loading) return;
    this.#loading = true;
    try {
      for (let shown; shown !== this.route && !this.signal.aborted; redraw()) {
        shown = this.route;
        this.moment = await this.get(`replay/${this.step}?eyes=${encodeURIComponent(this.eyes)}`);
        this.outline.steps = this.moment.steps;
      }
      if (!this.signal.aborted) history.replaceState(null, "", `#/${this.route}`);
    } catch (problem) {
      notice(problem);
    }
    this.#loading = false;
  }

  get route() {
    return `replay/${this.game}/${this.step}/${this.eyes}`;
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

  async download() {
    const file = await (await request(`${this.path}/export`, { token: this.token })).blob();
    Object.assign(document.createElement("a"), {
      href: URL.createObjectURL(file),
      download: `${this.game}.jsonl`,
    }).click();
  }
}

export async function replayPage(signal, game, step, eyes) {
  const replay = new Replay(game, signal);
  try {
    replay.outline = await replay.get("replay");
  } catch (problem) {
    if (!problem.barred) return show(() => sorry("This replay cannot be opened", problem.message));
    // A mistyped judge's token must not stand in for this browser's own from now on.
    sessionStorage.removeItem(JUDGE);
    return show(() => sorry("This replay is not open to you", shutOut(problem), judgeForm()));
  }
  const link = keysOf(game).proof?.link;
  replay.get(link ? `audit?link=${link}` : "audit").then(
    then((audit) => (replay.audit = audit)),
    notice,
  );
  replay.go(Number(step) || 0, [...replay.outline.seats, "spectator"].includes(eyes) ? eyes : "open");
  const onKey = ({ key, target, altKey }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && !altKey && !target.matches("input, select")) replay.go(replay.step + by);
  };
  document.addEventListener("keydown", onKey, { signal });
  show(() => (replay.moment ? page(replay) : plainPage(h("p.muted", "Rewinding…"))));
}

function judgeForm() {
  const onsubmit = (event) => {
    event.preventDefault();
    sessionStorage.setItem(JUDGE, event.target.querySelector("input").value.trim());
    location.reload();
  };
  return h(
    "form.block",
    { onsubmit },
    labelled(
      "A judge may enter the judge's token",
      h("input", { type: "password", autocomplete: "off", required: true }),
    ),
    h("button", "Open as judge"),
  );
}

function page(replay) {
  const { view, step } = replay.moment;
  const shields = view.me ? [view.me] : Object.values(view.everyone);
  const playerOf = (faction) => view.chairs.find((chair) => chair.faction === faction)?.bot?.concat(" bot");
  return h(
    "div.table.replay",
    { "data-step": step },
    header(view, keysOf(replay.game).token && h("a.button.quiet", { href: `#/game/${replay.game}` }, "Table")),
    h(
      "div.left",
      seatsPanel(view, playerOf),
      shields.map((own) => shieldPanel(view, own)),
    ),
    h("main.centre", trail(view), mapPanel(view, null)),
    h(
      "div.right",
      controls(replay),
      view.status === "finished" && outcome(view),
      tabbed([
        {
          label: "This step",
          body: () => [tree(replay.moment.lines), view.status !== "finished" && h("p.muted", waiting(view))],
        },
        { label: "Piles", body: () => commonsPanel(view) },
        {
          label: "Share",
          body: () => [
            h("h3", "Link to this moment"),
            shareable("Link to this moment", replay.route),
            button("Download the game", () => replay.download().catch(notice)),
          ],
        },
      ]),
      contestPanel(view),
    ),
  );
}

function controls(replay) {
  const { outline, step, audit, moment } = replay;
  const key = (glyph, label, act) => button(glyph, act, { "aria-label": label, title: label });
  const marks = outline.marks.map((mark, index) => [
    index,
    mark.turn ? `Turn ${mark.turn}, ${PHASES[mark.phase]}` : "Setup",
  ]);
  const eyes = [["open", "All open"], ["spectator", "A spectator"], ...outline.seats.map((seat) => [seat, name(seat)])];
  return h(
    "section.decision",
    h(
      "div.spread",
      h("h2", `Step ${step} of ${outline.steps}`),
      h("span.muted", moment.actor ? `${name(moment.actor)} (${moment.by})` : plain(moment.by)),
    ),
    h("input.scrubber", {
      type: "range",
      min: outline.first,
      max: outline.steps,
      value: step,
      "aria-label": "Step",
      oninput: (event) => replay.go(Number(event.target.value)),
    }),
    h(
      "div.transport",
      key("«", "Previous phase", () => replay.byPhase(-1)),
      key("‹", "Previous step", () => replay.go(step - 1)),
      button(replay.playing ? "Pause" : "Play", () => replay.togglePlay(), { class: "primary" }),
      key("›", "Next step", () => replay.go(step + 1)),
      key("»", "Next phase", () => replay.byPhase(1)),
    ),
    h(
      "div.pair",
      labelled(
        "Go to",
        select(
          marks,
          Math.max(
            0,
            outline.marks.findLastIndex((mark) => mark.step <= step),
          ),
          (index) => replay.go(outline.marks[index].step),
        ),
      ),
      labelled(
        "Seen by",
        select(eyes, replay.eyes, (chosen) => replay.go(step, chosen)),
      ),
    ),
    audit
      ? h(
          `p.verdict.${audit.verdict}`,
          h("b", `Audit: ${plain(audit.verdict).toLowerCase()}. `),
          h("span.muted", audit.reason),
        )
      : h("p.muted", "Auditing…"),
  );
}

/** The step's frames and events, nested by their depth. */
function tree(lines) {
  if (!lines.length) return h("p.muted", "Nothing in this step could be seen from here.");
  const indented = (depth, node) => (depth ? h("div.tree", indented(depth - 1, node)) : node);
  const least = Math.min(...lines.map((line) => line.depth));
  return h(
    "div.frames",
    lines.map((line) =>
      indented(
        line.depth - least,
        line.kind === "frame" ? h("p.frame", { class: !line.opened && "earlier" }, line.text) : logLine(line),
      ),
    ),
  );
}
