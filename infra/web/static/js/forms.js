// Small forms that send one request. A refusal shows in the form, and what was typed stays.

import { labelled } from "./bits.js";
import { h, redraw } from "./dom.js";
import { closeSheet, openSheet } from "./sheet.js";

/** Make it once, and call what it gives with the fields at each drawing. `send` gets the FormData. */
export function form(label, send) {
  let busy = false;
  let problem = null;
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    redraw();
    try {
      await send(new FormData(event.target));
      event.target.reset();
    } catch (refusal) {
      problem = refusal;
    }
    busy = false;
    redraw();
  }
  return (...fields) =>
    h(
      "form.block",
      { onsubmit, oninput: () => redraw((problem = null)) },
      fields,
      problem && h("p.warning", { role: "alert" }, problem.message),
      h("button.primary", { disabled: busy }, label),
    );
}

/** A form in the sheet, which closes once it is sent. `after` gets the reply. Fields that change are a function. */
export function formSheet(title, fields, label, send, after = () => {}) {
  const draw = form(label, async (values) => {
    const reply = await send(values);
    closeSheet();
    after(reply);
  });
  openSheet(title, () => draw(fields instanceof Function ? fields() : fields));
}

export const textField = (label, name, props = {}) =>
  labelled(label, h("input", { type: "text", name, required: true, autocomplete: "off", ...props }));

export const listField = (label, name, options) =>
  labelled(
    label,
    h(
      "select",
      { name },
      options.map(([value, text]) => h("option", { value }, text)),
    ),
  );
