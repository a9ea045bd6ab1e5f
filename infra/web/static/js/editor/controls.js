// One control for each type of field. Each takes the field, its value and {view, prompt, set, write, enter}.
// The value is undefined until the player has chosen, and need not be one that the field offers.

import { button, eliteName, select } from "../bits.js";
import { name } from "../book.js";
import { h } from "../dom.js";
import { why } from "../sheet.js";
import { figure, listed } from "../words.js";
import { isPlace, look } from "./things.js";
import { changed, filled, fits, groupTotal, KINDS, numbersOf, oneLine } from "./values.js";

const MOST_BUTTONS = 12;
const MOST_PLACE_BUTTONS = 6;
const MOST_NUMBER_BUTTONS = 3;
const LONGEST_SLIDER = 60;

export const CONTROLS = { one_of: oneOf, some_of: someOf, number, yes_no: yesNo, force_group: forceGroup, text };

function option({ label, mark, note, aside }, id, pressed, onclick, disabled = false) {
  const body = [
    h("span.option-name", mark, label, aside && h("span.muted", aside)),
    note && h("span.option-note", note),
  ];
  return button(body, onclick, {
    class: ["option", note && "wide"],
    "aria-pressed": pressed,
    "data-option": id,
    disabled,
  });
}

function oneOf(field, value, { view, prompt, set }) {
  const looks = field.options.map((id) => [id, look(field.of, id, view, prompt)]);
  if (isPlace(field) || looks.length > MOST_BUTTONS)
    looks.sort(([, a], [, b]) => a.label.localeCompare(b.label, "en", { numeric: true }));
  else if (!field.optional) looks.sort(([, a], [, b]) => (b.rank ?? 0) - (a.rank ?? 0));
  if (looks.length <= (isPlace(field) ? MOST_PLACE_BUTTONS : MOST_BUTTONS)) {
    // Once it has a value a long field folds up, to make room for the next: only the chosen option is explained.
    const folded = value !== undefined && (field.optional || looks.length > 3);
    const brief = ([id, each]) => option(folded ? { ...each, note: null } : each, id, id === value, () => set(id));
    const note = folded && look(field.of, value, view, prompt).note;
    return [h("div.options", looks.map(brief)), note && h("p.option-note", note), barred(field, view, prompt)];
  }
  const choices = looks.map(([id, each]) => [id, each.label]);
  const hint = isPlace(field) ? "Choose on the map, or from this list" : "Choose…";
  return [
    select([["", hint], ...choices], value ?? "", (id) => id && set(id), { "aria-label": field.label }),
    value && h("p.option-note", look(field.of, value, view, prompt).note),
    barred(field, view, prompt),
  ];
}

/** Options that are not on offer, under their public reasons. */
export function barred(field, view, prompt) {
  const reasons = new Map();
  for (const [id, bar] of Object.entries(field.blocked ?? {})) {
    reasons.set(bar.reason, {
      ...bar,
      labels: [...(reasons.get(bar.reason)?.labels ?? []), look(field.of, id, view, prompt).label],
    });
  }
  if (!reasons.size) return null;
  const row = ({ reason, rule, labels }) => h("li", h("b", listed(labels)), `: ${reason} `, why(rule));
  return h(
    "details.barred-list",
    h("summary", isPlace(field) ? "Why not elsewhere?" : "What is not allowed, and why"),
    h("ul", [...reasons.values()].map(row)),
  );
}

function someOf(field, value = [], { view, prompt, set }) {
  const toggle = (id, index) => {
    // Of two copies of a card, the first is the one that shows as chosen.
    const copy = field.options.slice(0, index).filter((each) => each === id).length;
    const pressed = value.filter((each) => each === id).length > copy;
    const change = () => set(pressed ? value.toSpliced(value.indexOf(id), 1) : [...value, id]);
    return option(look(field.of, id, view, prompt), id, pressed, change, !pressed && value.length >= field.max);
  };
  return [h("div.options", field.options.map(toggle)), tally(field, value, value.length)];
}

function tally(field, value, count) {
  const range = field.min ? `${field.min} to ${field.max}` : `up to ${field.max}`;
  const elites = field.min_elite ? `, at least ${field.min_elite} elite` : "";
  return h(
    "p.tally",
    { class: !fits(field, value) && "warning" },
    field.min === field.max
      ? `${count} of ${field.max} chosen${elites}.`
      : `${count} chosen. Choose ${range}${elites}.`,
  );
}

function stepper(label, shown, less, more) {
  return h(
    "div.stepper",
    button("−", less || null, { "aria-label": `Fewer: ${label}`, "aria-disabled": !less }),
    shown,
    button("+", more || null, { "aria-label": `More: ${label}`, "aria-disabled": !more }),
  );
}

function number(field, value, { set, enter }) {
  const steps = numbersOf(field);
  if (field.only.length && steps.length <= MOST_NUMBER_BUTTONS)
    return h(
      "div.options",
      steps.map((each) => option({ label: figure(each) }, each, each === value, () => set(each))),
    );
  const blank = value == null;
  const wrong = !blank && !fits(field, value);
  const below = blank ? undefined : steps.findLast((each) => each < value);
  const above = steps.find((each) => blank || each > value);
  const read = (box) => (box.value === "" ? null : box.valueAsNumber);
  // Writing "4" back over a half-typed "4." would eat the point.
  const focused = document.activeElement;
  const typed = focused.dataset.number === field.name && read(focused) === value;
  const box = h("input", {
    type: "number",
    ...(!typed && { value: value ?? "" }),
    min: field.min,
    max: field.max,
    step: steps.every(Number.isInteger) ? 1 : 0.5,
    inputmode: steps.every(Number.isInteger) ? "numeric" : "decimal",
    placeholder: "?",
    "aria-label": field.label,
    "aria-invalid": wrong,
    "data-number": field.name,
    // Typing replaces the number, and does not add a digit to it.
    onfocus: (event) => event.target.select(),
    onclick: (event) => event.target.select(),
    oninput: (event) => set(read(event.target)),
    onkeydown: (event) => void (event.key === "Enter" && !event.repeat && enter()),
  });
  const slider = {
    type: "range",
    min: 0,
    max: steps.length - 1,
    value: Math.max(0, steps.indexOf(wrong ? below : value)),
    tabindex: -1,
    "aria-hidden": true,
    oninput: (event) => set(steps[event.target.value]),
  };
  const to = (step) => step !== undefined && (() => set(step));
  return [
    h(
      "div.number",
      stepper(field.label, box, to(below), to(above)),
      steps.length > MOST_NUMBER_BUTTONS && steps.length <= LONGEST_SLIDER && h("input", slider),
      h("span.muted", `${figure(field.min)} to ${figure(field.max)}`),
    ),
    wrong && h("p.tally.warning", { role: "alert" }, whyNot(value, below, above)),
  ];
}

function whyNot(value, below, above) {
  if (above === undefined) return `${value} is too many. The most is ${figure(below)}.`;
  if (below === undefined) return `${value} is too few. The least is ${figure(above)}.`;
  return `${value} is not possible. The nearest are ${figure(below)} and ${figure(above)}.`;
}

function yesNo(field, value, { set }) {
  return h(
    "div.options",
    field.options.map((each) => option({ label: each ? "Yes" : "No" }, String(each), each === value, () => set(each))),
  );
}

function forceGroup(field, chosen, { view, set }) {
  const value = chosen ?? {};
  const count = groupTotal(value);
  const row = (place, kind, most) => {
    const now = value[place]?.[kind] ?? 0;
    const change = (by) => () => set(changed(value, place, kind, by));
    const what = { ordinary: "", elite: `★ ${eliteName(view.seat)}`, no_field: "No-Field" }[kind];
    const label = [name(place), what].filter(Boolean).join(" · ");
    return h(
      "div.force-row",
      { "data-place": place, "data-kind": kind },
      h("span", label, h("span.option-note", `${most} available`)),
      stepper(
        label,
        h("output", now),
        now > 0 && change(-1),
        now < most && (count < field.max || field.min === field.max) && change(1),
      ),
    );
  };
  const end = (label, group) => button(label, () => set(group), { class: "quiet" });
  return [
    Object.entries(field.available).flatMap(([place, there]) =>
      KINDS.filter((kind) => there[kind]).map((kind) => row(place, kind, there[kind])),
    ),
    h(
      "div.spread",
      tally(field, value, count),
      field.max > field.min &&
        h(
          "div.ends",
          end(field.min ? `Fewest (${field.min})` : "None", filled(field, {}, field.min)),
          end(`Most (${field.max})`, filled(field, count < field.max ? value : {}, field.max)),
        ),
    ),
  ];
}

function text(field, value, { write }) {
  return h("input", {
    type: "text",
    value,
    maxlength: field.max,
    "aria-label": field.label,
    oninput: (event) => write(oneLine(event.target.value)),
  });
}
