// What each type of field starts at, and whether a value is one that it offers. The server has the last word.

import { total } from "../bits.js";

const times = (list, id) => list.filter((each) => each === id).length;
export const groupTotal = (group, count = total) =>
  Object.values(group).reduce((sum, forces) => sum + count(forces), 0);
export const KINDS = ["ordinary", "elite", "no_field"];

/** `start` gives undefined where the player has to choose. */
export const TYPES = {
  one_of: {
    start: (field) => (field.optional ? field.options[0] : undefined),
    fits: (field, value) => field.options.includes(value),
  },
  some_of: {
    start: () => [],
    fits: (field, value) =>
      Array.isArray(value) &&
      value.length >= field.min &&
      value.length <= field.max &&
      value.every((id) => times(value, id) <= times(field.options, id)),
  },
  number: {
    start: (field) => field.min,
    fits: (field, value) =>
      field.only?.length
        ? field.only.includes(value)
        : Number.isInteger(value) && value >= field.min && value <= field.max,
  },
  yes_no: {
    start: (field) => (field.optional ? field.options[0] : undefined),
    fits: (field, value) => field.options.includes(value),
  },
  force_group: {
    // A fixed number to share out starts with none placed.
    start: (field) =>
      field.min === field.max && Object.keys(field.available).length > 1 ? {} : fewest(field, field.min),
    fits: (field, value) =>
      value?.constructor === Object &&
      Object.entries(value).every(([place, forces]) =>
        KINDS.every((kind) => (forces[kind] ?? 0) <= (field.available[place]?.[kind] ?? 0)),
      ) &&
      groupTotal(value) >= field.min &&
      groupTotal(value) <= field.max &&
      groupTotal(value, (forces) => forces.elite ?? 0) >= (field.min_elite ?? 0),
  },
  text: {
    start: () => "",
    fits: (field, value) => typeof value === "string" && value.length <= field.max,
  },
};

/** The group with one more force from this place, ordinary forces first; or as it was, if there can be no more. */
export function oneMore(field, group, place) {
  const kind = KINDS.find((each) => (group[place]?.[each] ?? 0) < (field.available[place][each] ?? 0));
  return kind && groupTotal(group) < field.max ? changed(group, place, kind, 1) : group;
}

export const changed = (group, place, kind, by) => ({
  ...group,
  [place]: { ...group[place], [kind]: (group[place]?.[kind] ?? 0) + by },
});

/** A group of `count`: the elites that it must have, then ordinary forces first. */
export function fewest(field, count) {
  const group = {};
  const take = (kind, wanted) => {
    for (const [place, there] of Object.entries(field.available)) {
      const more = Math.min(wanted, (there[kind] ?? 0) - (group[place]?.[kind] ?? 0));
      if (more > 0) group[place] = { ...group[place], [kind]: (group[place]?.[kind] ?? 0) + more };
      wanted -= Math.max(more, 0);
    }
  };
  take("elite", field.min_elite ?? 0);
  for (const kind of KINDS) take(kind, count - groupTotal(group));
  return group;
}

export function hasNoChoice(field) {
  if (field.type === "one_of" || field.type === "yes_no") return field.options.length === 1;
  if (field.type === "some_of") return field.max === 0 || field.min === field.options.length;
  if (field.type === "text" || field.min !== field.max) return false;
  if (field.type === "number") return true;
  const stacks = Object.values(field.available).flatMap((forces) => KINDS.filter((kind) => forces[kind]));
  return field.min === 0 || stacks.length === 1 || field.min === groupTotal(field.available);
}
