// What a field holds, and whether that is a value that it offers. The server has the last word.

import { total } from "../bits.js";

const times = (list, id) => list.filter((each) => each === id).length;
export const groupTotal = (group, count = total) =>
  Object.values(group).reduce((sum, forces) => sum + count(forces), 0);
export const KINDS = ["ordinary", "elite", "no_field"];
// What the server refuses in a line of text, and a paste can bring.
export const oneLine = (text) => text.toWellFormed().replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, " ");

const isOffered = (field, value) => field.options.includes(value);
const ONE_OPTION = { carry: (field, wish) => (isOffered(field, wish) ? wish : undefined), fits: isOffered };

/** `carry` gives what is left of a wish once earlier fields have changed, or undefined. A count is never
 * swapped for another that would fit: it stays as the player left it, and holds the answer back. */
const TYPES = {
  one_of: ONE_OPTION,
  yes_no: ONE_OPTION,
  some_of: {
    carry: (field, wish) =>
      Array.isArray(wish)
        ? wish.filter((id, index) => times(wish.slice(0, index), id) < times(field.options, id))
        : undefined,
    fits: (field, value) => value.length >= field.min && value.length <= field.max,
  },
  number: {
    // An emptied box is null.
    carry: (field, wish) => (wish === null || typeof wish === "number" ? wish : undefined),
    fits: (field, value) => numbersOf(field).includes(value),
  },
  force_group: {
    carry: (field, wish) => {
      if (wish?.constructor !== Object) return undefined;
      const left = within(field.available, wish);
      return groupTotal(left) || !groupTotal(wish) ? left : undefined;
    },
    fits: (field, value) =>
      groupTotal(value) >= field.min &&
      groupTotal(value) <= field.max &&
      groupTotal(value, (forces) => forces.elite ?? 0) >= field.min_elite,
  },
  text: { carry: (field, wish) => (typeof wish === "string" ? wish : ""), fits: () => true },
};

/** What the player wished for, or else what the server suggests. Undefined where they have yet to choose. */
export function held(field, wish) {
  const carried = TYPES[field.type].carry(field, wish);
  return carried === undefined ? (field.suggested ?? undefined) : carried;
}

export const fits = (field, value) => value !== undefined && TYPES[field.type].fits(field, value);

export const numbersOf = (field) =>
  field.only.length ? field.only : Array.from({ length: field.max - field.min + 1 }, (_, n) => field.min + n);

function within(available, group) {
  const left = {};
  for (const [place, there] of Object.entries(available))
    for (const kind of KINDS) {
      const count = Math.min(there[kind] ?? 0, group[place]?.[kind] ?? 0);
      if (count) left[place] = { ...left[place], [kind]: count };
    }
  return left;
}

/** The group with one more force from this place, ordinary forces first; or as it was, if there can be no more. */
export function oneMore(field, group, place) {
  const kind = KINDS.find((each) => (group[place]?.[each] ?? 0) < (field.available[place][each] ?? 0));
  return kind && groupTotal(group) < field.max ? changed(group, place, kind, 1) : group;
}

export const changed = (group, place, kind, by) => ({
  ...group,
  [place]: { ...group[place], [kind]: (group[place]?.[kind] ?? 0) + by },
});

/** The group filled up to `count`: with the elites that it must have, then with ordinary forces first. */
export function filled(field, group, count) {
  const take = (kind, wanted) => {
    for (const [place, there] of Object.entries(field.available)) {
      const more = Math.min(wanted, (there[kind] ?? 0) - (group[place]?.[kind] ?? 0));
      if (more > 0) [group, wanted] = [changed(group, place, kind, more), wanted - more];
    }
  };
  take("elite", field.min_elite - groupTotal(group, (forces) => forces.elite ?? 0));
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
