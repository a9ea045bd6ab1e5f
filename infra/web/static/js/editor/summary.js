// An answer in words: on the button that sends it, and where a field leaves no choice.

import { eliteName, forcesText, total } from "../bits.js";
import { name } from "../book.js";
import { counted, figure, listed, numberWords } from "../words.js";
import { look } from "./things.js";
import { groupTotal, hasNoChoice, KINDS } from "./values.js";

const isGroup = (field) => field.type === "force_group";
const countsAKind = (field) => field.type === "number" && KINDS.includes(field.name);
const together = (stacks) =>
  Object.fromEntries(KINDS.map((kind) => [kind, groupTotal(stacks, (forces) => forces[kind] ?? 0)]));

/** "7 forces", "3 Fedaykin", "10 forces (7 + 3 Fedaykin)". */
function handful(forces, seat) {
  const count = total(forces);
  if (count === forces.ordinary) return counted(count, "force");
  if (count === forces.elite) return `${count} ${eliteName(seat)}`;
  return count === forces.no_field ? "a No-Field" : `${counted(count, "force")} (${forcesText(forces, seat)})`;
}

/** The forces of an answer. Some forms count each kind first, and then say where those come from or go. */
function forcesOf(fields, valueOf, seat) {
  const groups = fields.filter(isGroup);
  const stacks = (field) => (isGroup(field) ? Object.values(valueOf(field)) : { [field.name]: valueOf(field) });
  if (fields.some(countsAKind)) {
    const forces = together((groups.length ? groups : fields.filter(countsAKind)).flatMap(stacks));
    return total(forces) ? [handful(forces, seat)] : [];
  }
  const texts = groups.map((field) => handful(together(stacks(field)), seat));
  return new Set(texts).size > 1 ? texts.map((text, n) => `${groups[n].label}: ${text}`) : texts.slice(0, 1);
}

/** All that an answer does, in a line: on a phone the button is in sight when the fields are not. */
export function summary(fields, valueOf, view, prompt) {
  const part = (field) => {
    const value = valueOf(field);
    // A group of forces says itself where it comes from.
    if (isGroup(field) || countsAKind(field) || (field.name === "from" && fields.some(isGroup))) return "";
    if (field.type === "text") return "";
    if (field.type === "number") return value || !field.optional ? numberWords(field, value) : "";
    if (field.type === "yes_no") return value ? field.label : field.optional ? "" : `${field.label}: no`;
    return describe(field, value, view, prompt);
  };
  const parts = [...forcesOf(fields, valueOf, view.seat), ...fields.map(part)].filter(Boolean);
  const unused = fields.filter((field) => !hasNoChoice(field) && field.type !== "text");
  if (parts.length || !unused.length) return parts;
  return [unused.length > 1 ? "Nothing chosen" : `${unused[0].label}: none`];
}

/** A value in words; empty if it amounts to nothing. */
export function describe(field, value, view, prompt) {
  const label = (id) => look(field.of, id, view, prompt).label;
  const stack = ([place, forces]) =>
    `${forcesText(forces, view.seat)} ${place === "reserves" ? "from" : "in"} ${name(place)}`;
  if (field.type === "one_of") return value === "none" ? "" : label(value);
  if (field.type === "some_of") return listed(value.map(label));
  if (field.type === "force_group") return listed(Object.entries(value).map(stack));
  if (field.type === "yes_no") return value ? "Yes" : "";
  return value || !field.optional ? figure(value) : "";
}
