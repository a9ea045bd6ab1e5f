// The form for any prompt: its fields so far, the price and the total, and the buttons that send it.

import { button, sender, spice } from "../bits.js";
import { name } from "../book.js";
import { h } from "../dom.js";
import { why } from "../sheet.js";
import { figure, noChoice, QUIET, sendWord, stillWanted, word } from "../words.js";
import { barred, CONTROLS } from "./controls.js";
import { choose, reveal } from "./sight.js";
import { describe, summary } from "./summary.js";
import { look } from "./things.js";
import { hasNoChoice } from "./values.js";

export function editor(draft, view, { busy, send, cancel, more }) {
  const prompt = draft.prompt.name;
  const { state } = draft;
  // Beside a one-click answer, the form's own button stands out only once the form is touched.
  const touched = Boolean(state) && Object.keys(draft.wishes).length > 0;
  const tab = (action) =>
    button(word(action, prompt), () => choose(draft, "action", action), {
      class: "option",
      "aria-pressed": action === state.answer.action,
      "data-form": action,
    });
  const instant = ([action, reply]) =>
    sender(instantLabel(action, reply, view, prompt), () => send(reply.answer), {
      class: QUIET.has(action) && !draft.noChoice ? "quiet" : !touched && "primary",
      "data-action": action,
    });
  const submit = () => draft.answer().then((answer) => (answer ? send(answer) : reveal([draft.wanting])));
  const shortcut = Object.keys(draft.instant).some((action) => !QUIET.has(action));
  const quietLast = ([a], [b]) => QUIET.has(a) - QUIET.has(b);
  return h(
    "fieldset.editor",
    { disabled: busy, "aria-busy": !draft.settled, "aria-labelledby": "question", key: draft.prompt.id },
    draft.forms.length > 1 && h("div.options.forms", draft.forms.map(tab)),
    h(
      "div.fields",
      draft.fields.map((field) => fieldRow(draft, field, view, submit)),
    ),
    draft.action && barred(draft.action, view, prompt),
    draft.noChoice && h("p.muted", `${noChoice(prompt)} The table asks anyway, so that nobody can tell.`),
    draft.error &&
      h(
        "p.warning",
        { role: "alert" },
        draft.error.message,
        " ",
        button("Try again", () => draft.refresh(), { class: "link" }),
      ),
    h(
      "div.send",
      state && reckoning(draft, view),
      state &&
        sender(sendLabel(draft, view), submit, {
          class: (!shortcut || touched) && "primary",
          "data-send": true,
          "aria-disabled": !draft.complete,
        }),
      Object.entries(draft.instant).sort(quietLast).map(instant),
      cancel && button("Never mind", cancel, { class: "quiet" }),
      more.length > 0 && h("div.lasting", more),
    ),
  );
}

function sendLabel(draft, view) {
  const { wanting, state, fields } = draft;
  const prompt = draft.prompt.name;
  const parts = wanting
    ? [stillWanted(wanting, draft.value(wanting))]
    : summary(fields, (field) => draft.value(field), view, prompt);
  return [
    draft.action ? word(state.answer.action, prompt) : sendWord(prompt, state.answer),
    parts.length > 0 && h("small", parts.join(" · ")),
  ];
}

/** The button says whatever was filled in for the player, and the price. */
function instantLabel(action, reply, view, prompt) {
  const parts = new Set(summary(reply.fields.slice(1), (field) => reply.answer[field.name], view, prompt));
  if (action === "trigger_for_ally") parts.add(name(view.factions[view.seat].ally));
  if (reply.price) parts.add(`${reply.price} spice`);
  const small = [...parts, ...reply.notes].join(" · ");
  return [word(action, prompt), small && h("small", small)];
}

/** Figures for other values than those shown keep their room but show nothing, so that the button stays put. */
function reckoning({ state, reckoning: current }, view) {
  const { total, price, notes } = state;
  const cost = price ? ["Price ", spice(price), h("span.muted", ` · you have ${view.me.spice}`)] : total == null && "Free";
  return h(
    "div.reckoning",
    { "aria-live": "polite" },
    (total != null || price != null) &&
      h(
        "p.spread",
        total != null && h("span", "Total strength ", h("b.total", current ? figure(total) : "…")),
        price != null && h("span.price", current ? cost : "Price …"),
      ),
    notes.length > 0 && h("p.consequence", { class: !current && "outdated" }, withRules(notes.join(" "))),
  );
}

/** A rule's id in brackets opens that rule. */
const withRules = (text) => text.split(/(?<=\()([A-Z][A-Z0-9-]*-\d+)(?=\))/).map((part, n) => (n % 2 ? why(part, part) : part));

function fieldRow(draft, field, view, submit) {
  const prompt = draft.prompt.name;
  const value = draft.value(field);
  const props = {
    key: field.name,
    role: "group",
    "aria-label": field.label,
    "data-field": field.name,
    "data-type": field.type,
  };
  if (hasNoChoice(field)) {
    const said = describe(field, value, view, prompt);
    return (
      said &&
      h(
        "div.field.fixed",
        props,
        h("span.muted", `${field.label}: `),
        said,
        h("p.option-note", field.type === "one_of" && look(field.of, value, view, prompt).note),
        barred(field, view, prompt),
      )
    );
  }
  const tools = {
    view,
    prompt,
    set: (chosen) => choose(draft, field.name, chosen),
    write: (text) => draft.write(field.name, text),
    // Enter sends only a form that has nothing else to look over.
    enter: () => draft.fields.filter((each) => !hasNoChoice(each)).length === 1 && submit(),
  };
  return h(
    "div.field",
    { ...props, class: field === draft.state.next && "next" },
    h("h4", field.label),
    CONTROLS[field.type](field, value, tools),
  );
}
