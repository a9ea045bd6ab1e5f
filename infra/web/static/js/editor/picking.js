// Answering on the map: what it lights and marks for a draft, and what a click on it does.

import { total } from "../bits.js";
import { onMap, territoryOf } from "../map/geometry.js";
import { choose } from "./sight.js";
import { isPlace } from "./things.js";
import { hasNoChoice, oneMore } from "./values.js";

export function picking(draft) {
  const places = draft.fields.filter(isPlace);
  const groups = draft.fields.filter(
    (field) => field.type === "force_group" && Object.keys(field.available).some(onMap),
  );
  const open = [...groups, ...places].filter((field) => !hasNoChoice(field));
  const next = open.find((field) => field === draft.state.next);
  const main = next ?? open.findLast((field) => !field.optional) ?? open[0];
  // A place that refines the answer, such as a stop on the way, comes before one that would start it afresh.
  const extras = open.slice(open.indexOf(main) + 1).filter((field) => isPlace(field) && field.optional);
  const lit = main ? [...extras.toReversed(), main] : [];
  const sources = groups.flatMap((field) =>
    Object.entries(draft.value(field) ?? {}).flatMap(([place, forces]) => (total(forces) ? place : [])),
  );
  const { from, to } = draft.state?.answer ?? {};
  return {
    hint: next && hint(next),
    open: [...new Set(lit.flatMap(offered))],
    blocked: main?.blocked ?? {},
    chosen: places.length ? places.flatMap((field) => draft.value(field) ?? []) : sources,
    route: [sources.length === 1 ? sources[0] : from, to].map((place) => typeof place === "string" && place),
    pick(place) {
      // A click outside the lit places may still add a force, or change where a move starts.
      for (const field of [...lit, ...open]) {
        const id = [place, territoryOf(place)].find((each) => offered(field).includes(each));
        const value = id && clicked(field, draft.value(field), id);
        // Forces are placed by click after click, so the map must stay where it is.
        if (id) return isPlace(field) ? choose(draft, field.name, value, { onMap: true }) : draft.choose(field.name, value);
      }
    },
  };
}

const offered = (field) => field.options ?? Object.keys(field.available);

function hint(field) {
  if (field.available) return "Choose a lit place to add a force";
  return field.name === "from" ? "Choose where from" : "Choose a lit place";
}

function clicked(field, value, id) {
  if (field.type === "one_of") return id;
  if (field.type === "force_group") return oneMore(field, value ?? {}, id);
  return value?.includes(id) ? value.filter((each) => each !== id) : [...(value ?? []), id];
}
