// The form for any prompt: its fields so far, the price and the total, and the buttons that send it.

import { button, forcesText, sender, spice } from "../bits.js";
import { name } from "../book.js";
import { h } from "../dom.js";
import { counted, figure, listed, noChoice, QUIET, sendWord, word } from "../words.js";
import { barred, CONTROLS } from "./controls.js";
import { isPlace, look } from "./things.js";
import { groupTotal, hasNoChoice } from "./values.js";

export function editor(draft, view, { busy, send, cancel, more }) {
  const prompt = draft.prompt.name;
  const { state } = draft;
  const tab = (action) =>
    button(word(action, prompt), () => draft.choose("action", action), {
      class: "option",
      "aria-pressed": action === state.answer.action,
      "data-form": action,
    });
  const instant = ([action, reply]) =>
    sender(instantLabel(action, reply, view, prompt), () => send(reply.answer), {
      class: QUIET.has(action) && !draft.noChoice ? "quiet" : "primary",
      "data-action": action,
    });
  // Beside a one-click answer, the form's own button stands out only once the form is touched.
  const shortcut = Object.keys(draft.instant).some((action) => !QUIET.has(action));
  const quietLast = ([a], [b]) => QUIET.has(a) - QUIET.has(b);
  return h(
    "fieldset.editor",
    { disabled: busy, "aria-busy": !draft.settled, "aria-labelledby": "question", key: draft.prompt.id },
    draft.forms.length > 1 && h("div.options.forms", draft.forms.map(tab)),
    h(
      "div.fields",
      draft.fields.map((field) => fieldRow(draft, field, view)),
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
      state && (state.price != null || state.total != null) && reckoning(state, view),
      state &&
        sender(
          [draft.action ? word(state.answer.action, prompt) : sendWord(prompt), summary(draft, view)],
          () => draft.answer().then((answer) => (answer ? send(answer) : reveal(draft.state.next))),
          {
            class: (!shortcut || Object.keys(draft.wishes).length > 0) && "primary",
            "data-send": true,
            "aria-disabled": !draft.complete,
          },
        ),
      Object.entries(draft.instant).sort(quietLast).map(instant),
      cancel && button("Never mind", cancel, { class: "quiet" }),
      more.length > 0 && h("div.lasting", more),
    ),
  );
}

/** How many and where, on the button itself: on a phone the button is in sight when the fields are not. */
function summary(draft, view) {
  const group = draft.fields.find((field) => field.type === "force_group");
  const place = draft.fields.findLast((field) => isPlace(field) && field.type === "one_of");
  const parts = draft.complete && [
    group && counted(groupTotal(draft.value(group)), "force"),
    place && describe(place, draft.value(place), view, draft.prompt.name),
  ];
  const text = parts && parts.filter(Boolean).join(" · ");
  return text && h("small", text);
}

/** A field that has just appeared may lie below the fold, or behind the buttons. */
const reveal = (field) =>
  field && document.querySelector(`.editor [data-field="${field.name}"]`)?.scrollIntoView({ block: "nearest" });

async function choose(draft, field, value) {
  const shown = draft.fields.map((each) => each.name);
  await draft.choose(field.name, value);
  reveal(draft.fields.filter((each) => !shown.includes(each.name)).findLast((each) => !hasNoChoice(each)));
}

function reckoning(state, view) {
  return h(
    "p.reckoning",
    { "aria-live": "polite" },
    state.total != null && h("span", "Total strength ", h("b.total", figure(state.total))),
    state.price != null &&
      h(
        "span.price",
        state.price
          ? ["Price ", spice(state.price), h("span.muted", ` · you have ${view.me.spice}`)]
          : state.total == null && "Free",
      ),
  );
}

function fieldRow(draft, field, view) {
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
    set: (chosen) => choose(draft, field, chosen),
    write: (text) => draft.write(field.name, text),
  };
  return h(
    "div.field",
    { ...props, class: field === draft.state.next && "next" },
    h("h4", field.label),
    CONTROLS[field.type](field, value, tools),
  );
}

/** A value in words; empty if it amounts to nothing. */
function describe(field, value, view, prompt) {
  const label = (id) => look(field.of, id, view, prompt).label;
  if (field.type === "one_of") return value === "none" ? "" : label(value);
  if (field.type === "some_of") return listed(value.map(label));
  if (field.type === "force_group")
    return listed(Object.entries(value).map(([place, forces]) => `${forcesText(forces, view.seat)} ${place === "reserves" ? "from" : "in"} ${name(place)}`));
  if (field.type === "yes_no") return value ? "Yes" : "";
  return value || !field.optional ? figure(value) : "";
}

/** The button says whatever was filled in for the player, and the price. */
function instantLabel(action, reply, view, prompt) {
  // A group of forces says itself where it comes from.
  const grouped = reply.fields.some((field) => field.type === "force_group");
  const fields = reply.fields.slice(1).filter((field) => !(grouped && field.name === "from"));
  const details = fields.map((field) => describe(field, reply.answer[field.name], view, prompt));
  if (action === "trigger_for_ally") details.push(name(view.factions[view.seat].ally));
  // A bid is its own price.
  const others = details.filter((detail) => detail !== String(reply.price));
  const small = [...others, reply.price && `${reply.price} spice`].filter(Boolean).join(" · ");
  return [word(action, prompt), small && h("small", small)];
}
