// What each type of field starts at, and whether a value is one that it offers. The server has the last word.

import { total } from "../bits.js";

const times = (list, id) => list.filter((each) => each === id).length;
export const groupTotal = (group, count = total) => Object.values(group).reduce((sum, forces) => sum + count(forces), 0);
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
      field.only?.length ? field.only.includes(value) : Number.isInteger(value) && value >= field.min && value <= field.max,
  },
  yes_no: {
    start: (field) => (field.optional ? field.options[0] : undefined),
    fits: (field, value) => field.options.includes(value),
  },
  force_group: {
    start: (field) => fewest(field, field.min),
    fits: (field, value) =>
      value?.constructor === Object &&
      Object.entries(value).every(([place, forces]) => KINDS.every((kind) => (forces[kind] ?? 0) <= (field.available[place]?.[kind] ?? 0))) &&
      groupTotal(value) >= field.min &&
      groupTotal(value) <= field.max &&
      groupTotal(value, (forces) => forces.elite ?? 0) >= (field.min_elite ?? 0),
  },
  text: {
    start: () => "",
    fits: (field, value) => typeof value === "string" && value.length <= field.max,
  },
};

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
