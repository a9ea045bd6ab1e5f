// Keeping fields in sight. The buttons stay at the foot of the panel, where they could cover a count.

import { isPlace } from "./things.js";
import { hasNoChoice } from "./values.js";

/** Scroll as little as shows these fields; if they do not all fit, the first of them. */
export function reveal(fields) {
  const foot = document.querySelector(".editor .send");
  for (const field of foot ? [fields.at(-1), fields[0]].filter(Boolean) : []) {
    const row = document.querySelector(`.editor [data-field="${field.name}"]`);
    row?.style.setProperty("scroll-margin-bottom", `${foot.offsetHeight + 12}px`);
    row?.scrollIntoView({ block: "nearest" });
  }
}

/** Make a choice, and show the fields that it brings up. After a choice on the map, show all that follow it. */
export async function choose(draft, name, value, { onMap = false } = {}) {
  const names = draft.fields.map((field) => field.name);
  const seen = onMap ? names.slice(0, names.indexOf(name) + 1) : names;
  await draft.choose(name, value);
  // The map stays in sight while there is more to choose on it.
  if (onMap && draft.wanting && isPlace(draft.wanting)) return;
  // A count that is being set stays in sight too, though a price may have made the foot taller.
  const counting = (field) => field.name === name && ["number", "force_group"].includes(field.type);
  reveal(draft.fields.filter((field) => counting(field) || !(seen.includes(field.name) || hasNoChoice(field))));
}
