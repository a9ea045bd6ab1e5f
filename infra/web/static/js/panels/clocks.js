// A table's clocks: the controls that set them, and the same in words.

import { labelled, select } from "../bits.js";
import { h, then } from "../dom.js";
import { duration } from "../times.js";
import { listed } from "../words.js";

const PACES = { live: "Live", post: "By post" };
const TIMES = {
  decision_seconds: ["Time for a decision", "No clock", [60, 120, 300, 3600, 43200, 86400, 172800]],
  window_seconds: ["Time for a response", "As for a decision", [15, 30, 120, 3600, 43200]],
  bank_seconds: ["Bank of time", "No bank", [300, 600, 1800, 86400, 172800, 604800]],
};
const BY_PACE = "";
const NONE = "none";

/** The service keeps quiet hours in UTC, and people think in their own time. */
function shifted(time, minutes) {
  const [hour, minute] = time.split(":").map(Number);
  return new Date((hour * 60 + minute + minutes) * 60_000).toISOString().slice(11, 16);
}
const toLocal = (time) => shifted(time, -new Date().getTimezoneOffset());
const toUtc = (time) => shifted(time, new Date().getTimezoneOffset());

/** A new pace sets every clock afresh. */
export function pacePicker(clocks) {
  const choose = (pace) => {
    for (const key of Object.keys(TIMES)) delete clocks[key];
    clocks.pace = pace || null;
  };
  const options = [
    ["", "No clock"],
    ["live", "Live: minutes a move"],
    ["post", "By post: a day a move"],
  ];
  if (clocks.decision_seconds) options[0][1] = "Your own clocks";
  return labelled("Pace", select(options, clocks.pace ?? "", then(choose)));
}

/** A field that is left out follows the pace. */
export function clockControls(clocks) {
  const time = ([key, [label, none, usual]]) => {
    const value = clocks[key] === undefined && clocks.pace ? BY_PACE : clocks[key] || NONE;
    const seconds = [...new Set([...usual, clocks[key] || usual[0]])].sort((a, b) => a - b);
    const options = [[NONE, none], ...seconds.map((each) => [each, duration(each)])];
    const off = key === "bank_seconds" ? 0 : null;
    const choose = (chosen) => (clocks[key] = chosen === BY_PACE ? undefined : Number(chosen) || off);
    return labelled(
      label,
      select(clocks.pace ? [[BY_PACE, "As the pace sets"], ...options] : options, value, then(choose)),
    );
  };
  const quiet = clocks.quiet_hours;
  const edge = (label, key) => {
    const onchange = then(({ target }) => target.value && (quiet[key] = toUtc(target.value)));
    return labelled(label, h("input", { type: "time", value: toLocal(quiet[key]), onchange }));
  };
  const flip = then(() => (clocks.quiet_hours = quiet ? null : { from: toUtc("22:00"), to: toUtc("08:00") }));
  return [
    Object.entries(TIMES).map(time),
    h(
      "label.check",
      h("input", { type: "checkbox", checked: Boolean(quiet), onchange: flip }),
      "Stop the clocks at night",
    ),
    quiet && h("div.pair", edge("From, in your time", "from"), edge("Until", "to")),
  ];
}

export function clocksInWords({ pace, decision_seconds, window_seconds, bank_seconds, quiet_hours }) {
  const times = [
    decision_seconds && `${duration(decision_seconds)} for a decision`,
    window_seconds && window_seconds !== decision_seconds && `${duration(window_seconds)} for a response`,
    bank_seconds && `a bank of ${duration(bank_seconds)}`,
  ].filter(Boolean);
  return [
    pace && `${PACES[pace]}: `,
    times.length ? `${listed(times)}.` : "None, unless a seat calls the clock.",
    quiet_hours && ` Stopped from ${toLocal(quiet_hours.from)} to ${toLocal(quiet_hours.to)}, your time.`,
  ];
}
