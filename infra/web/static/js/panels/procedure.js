// Keeping the table moving: take-backs, calling the clock, proposals and substitutes. The server says what may be done.

import { call } from "../api.js";
import { button, sender } from "../bits.js";
import { name } from "../book.js";
import { h, reopen } from "../dom.js";
import { formSheet } from "../forms.js";
import { notice } from "../notice.js";
import { closeSheet, confirmFirst, openSheet } from "../sheet.js";
import { duration } from "../times.js";
import { listed } from "../words.js";
import { clockControls, pacePicker } from "./clocks.js";
import { localOnly, shareable } from "./sharing.js";

const MOST_MOVES = 10;

const may = (table, what) => table.procedure.may.includes(what);
const propose = (table, proposal) => table.send("proposals", proposal);

/** Under the question: what is wanted often. The rest is in the menu. */
export function procedurePanel(table) {
  const { view, procedure, busy } = table;
  const bank = procedure.clocks.bank_seconds > 0 && view.status === "running" && procedure.banks[view.seat];
  const callClock = () =>
    confirmFirst(
      "Call the clock?",
      `Whoever is awaited gets ${duration(procedure.call_seconds)}, and then the safe default is taken. The table is told.`,
      "Call the clock",
      () => table.send("call-clock", {}),
    );
  const parts = [
    may(table, "take_back") &&
      button("Take back my move", () => takeBack(table, 1), { class: "quiet", disabled: busy }),
    may(table, "call_clock") && button("Call the clock", callClock, { class: "quiet", disabled: busy }),
    may(table, "resume") && sender("Propose to play on", () => propose(table, { kind: "resume" }), { disabled: busy }),
    typeof bank === "number" && h("span.muted", bank > 0 ? `Your bank: ${duration(bank)}` : "Your bank is empty"),
  ].filter(Boolean);
  return parts.length > 0 && h("section.procedure", parts);
}

async function takeBack(table, moves) {
  const preview = await call(`${table.path}/take-back?moves=${moves}`, { token: table.token }).catch(
    (problem) => closeSheet() ?? notice(problem),
  );
  if (!preview) return;
  const { at_once, revealed, voters } = preview;
  openSheet(
    moves === 1 ? "Take back your last move?" : `Take back your last ${moves} moves?`,
    h("p", "The game goes back to just before, and the table is told."),
    revealed.length > 0 && h("p.warning", `Since then the game has shown ${listed(revealed)}.`),
    !at_once && voters.length > 0 && h("p", `${listed(voters.map(name))} must agree first.`),
    h(
      "div.options",
      sender(
        at_once || !voters.length ? "Take it back" : "Ask the table",
        () => closeSheet() ?? propose(table, { kind: "take_back", moves }),
        { class: "primary" },
      ),
      moves < MOST_MOVES && button("Further back", () => takeBack(table, moves + 1), { class: "quiet" }),
    ),
  );
}

/** For the news: each {words, buttons} is an open proposal, or the way back to a seat that another holds. */
export function openBusiness(table) {
  const { busy, procedure } = table;
  const vote = (label, proposal, agree) =>
    sender(label, () => table.send(`proposals/${proposal}`, { agree }), { class: "quiet", disabled: busy });
  const proposals = procedure.proposals.map(({ proposal, text, awaited, may_vote, mine }) => ({
    words: h("p", text, !may_vote && h("span.muted", ` Waiting for ${listed(awaited.map(name))}.`)),
    buttons: mine
      ? vote("Withdraw", proposal, false)
      : may_vote && [vote("Agree", proposal, true), vote("Refuse", proposal, false)],
  }));
  // The seat's feed is another than the spectator's that it has meanwhile.
  const comeBack = async () => (await table.send("come-back", {})) && reopen();
  const away = may(table, "come_back") &&
    !table.view.seat && {
      words: "A substitute plays your seat, so you see what a spectator sees.",
      buttons: sender("Come back", comeBack, { class: "quiet", disabled: busy }),
    };
  return [away, ...proposals].filter(Boolean);
}

/** For the menu. */
export function procedureSection(table) {
  const { procedure, view } = table;
  const offer = (label, proposal) => sender(label, () => closeSheet() ?? propose(table, proposal));
  const changeClocks = () => {
    const clocks = structuredClone(procedure.clocks);
    formSheet(
      "Change the clocks",
      () => [pacePicker(clocks), clockControls(clocks)],
      "Propose these clocks",
      () => call(`${table.path}/proposals`, { token: table.token, body: { kind: "clocks", clocks } }),
    );
  };
  const invite = async (faction) => {
    closeSheet();
    const { invitation } = await table.send("substitutes", { faction });
    if (!invitation) return;
    openSheet(
      `A substitute for ${name(faction)}`,
      h("p", "Whoever opens this link takes the seat and sees its secrets. Its player can come back."),
      shareable("Substitute's link", `substitute/${table.game}/${invitation}`),
      localOnly(),
    );
  };
  const consents = [
    may(table, "pause") && offer("Pause the game", { kind: "pause" }),
    may(table, "clocks") && button("Change the clocks", changeClocks),
    ...Object.entries(procedure.replaceable).flatMap(([faction, kinds]) =>
      kinds.map((kind) => offer(`A ${kind} for ${name(faction)}`, { kind, faction })),
    ),
  ].filter(Boolean);
  const invitation = (faction) =>
    sender(`Invite a substitute for ${faction === view.seat ? "me" : name(faction)}`, () => invite(faction));
  return [
    consents.length > 0 && [h("h3", "Propose to the table"), h("div.options", consents)],
    procedure.invite_for.length > 0 && [h("h3", "Substitutes"), h("div.options", procedure.invite_for.map(invitation))],
  ];
}
