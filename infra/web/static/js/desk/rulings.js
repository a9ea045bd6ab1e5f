// The judge's rulings. Each asks for the reason that the whole table will read.

import { button } from "../bits.js";
import { name } from "../book.js";
import { h } from "../dom.js";
import { formSheet, listField, textField } from "../forms.js";
import { notice } from "../notice.js";
import { localOnly, shareable } from "../panels/sharing.js";
import { openSheet } from "../sheet.js";
import { counted, listed, PHASES } from "../words.js";

const reason = () => textField("The reason, which the whole table reads", "reason", { maxlength: 500 });

/** A sheet that sends a ruling. `body(values)` gives what it needs beside the reason. */
const ruling = (ask, route, label, fields, after, body = () => ({})) =>
  formSheet(
    label,
    [fields, reason()],
    label,
    (values) => ask(route, { body: { reason: values.get("reason").trim(), ...body(values) } }),
    after,
  );

export function rulings({ game, table: { view, names }, ask, step, done }) {
  const seats = view.chairs.map(({ number, faction, bot }) => [
    faction,
    faction && `${name(faction)} (${names[number] ?? `${bot} bot`})`,
  ]);
  const offer = (label, route, fields, body, after = done) =>
    button(label, () => ruling(ask, route, label, fields, after, body));
  if (view.status === "lobby") return offer("Close the lobby", "close", h("p", "Nobody can join or start it again."));

  const winner = ([faction, label]) =>
    h("label.check", h("input", { type: "checkbox", name: "winners", value: faction }), label);
  const newLink = ({ token, faction }) => {
    openSheet(
      `Send this to the player of ${name(faction)}`,
      shareable("Seat link", `seat/${game}/${token}`),
      localOnly(),
    );
    done();
  };
  return h(
    "div.options",
    view.status === "paused" ? offer("Resume the game", "resume") : offer("Pause the game", "pause"),
    button(step ? `Rewind to step ${step}` : "Rewind", () => rewind(ask, step, done), { class: step && "primary" }),
    offer(
      "Give a seat a new link",
      "reseat",
      [h("p", "The seat's old link stops working."), listField("The seat", "seat", seats)],
      (values) => ({ seat: values.get("seat") }),
      newLink,
    ),
    offer(
      "End the game",
      "end",
      [
        h("p.warning", "This cannot be undone, and publishes every secret."),
        h("h3", "Winners, if any"),
        seats.map(winner),
      ],
      (values) => ({ winners: values.getAll("winners") }),
    ),
  );
}

function rewind(ask, step, done) {
  const preview = (to) => ask(`rewind?step=${encodeURIComponent(to)}`);
  const seen = ({ step, text, to }) =>
    h("li", h("span.muted", `Step ${step}, ${to ? `to ${listed(to.map(name))}` : "to everyone"}: `), text);
  const confirm = ({ step, steps, turn, phase, revealed }) =>
    ruling(
      ask,
      "rewind",
      "Rewind the game",
      [
        h("p", `Back to turn ${turn}, ${PHASES[phase] ?? "setup"}, just after step ${step} of ${steps}.`),
        revealed.length
          ? [h("p.warning", "Nobody can forget what was shown since:"), h("ul.revealed", revealed.map(seen))]
          : h("p", "Nothing hidden has been shown since."),
      ],
      done,
      () => ({ step, steps }),
    );
  if (step) return preview(step).then(confirm, notice);
  formSheet(
    "Rewind",
    [
      h("p.muted", "To find the step, open the replay, go to the moment and choose Rewind to here."),
      textField("The last step that is to stand", "step", { type: "number", min: 1 }),
    ],
    "Preview",
    (values) => preview(values.get("step")),
    confirm,
  );
}

/** A damaged game can go on from its last sound step. */
export function rescue(ask, done) {
  const confirm = ({ damage, keep, set_aside, had_ended }) => {
    const preview = [
      h("p", damage),
      h("p", `The game is kept up to step ${keep} and paused, and ${counted(set_aside, "step")} set aside.`),
      had_ended && h("p.warning", "It had ended, so its secret is known to all who saw the end."),
    ];
    ruling(ask, "rescue", "Rescue the game", preview, done, () => ({ keep }));
  };
  return button("Rescue the game", () => ask("rescue").then(confirm, notice));
}
