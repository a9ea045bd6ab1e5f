// The audit's verdict, and how much it is worth: that depends on a link that a player kept.

import { button } from "../bits.js";
import { h, then } from "../dom.js";
import { linksOf } from "../keyring.js";
import { showTab } from "../panels/tabs.js";
import { plain } from "../words.js";
import { awaited } from "./awaited.js";

const MOST_LINKS = 20;
const CAVEATS = {
  seeded: "This game is seeded: whoever chose the seed could know every card and draw beforehand.",
  staged: "This game began from a position that was set up, and not dealt.",
  fork: "This game is a fork: it began as a copy of another, whose secrets were known.",
  rewound: "The judge rewound this game.",
};

function audited(viewer) {
  const links = [...new Set([...(viewer.pasted ?? []), ...linksOf(viewer.game)])].slice(0, MOST_LINKS);
  return viewer.read(`audit?${new URLSearchParams(links.map((link) => ["link", link]))}`);
}

function checked({ links, steps }) {
  const found = Object.values(links);
  if (!found.length) return "No kept link was checked, so a rewritten history would not show.";
  if (found.includes(null)) return "A kept link is not in this history.";
  const last = Math.max(...found);
  return `A kept link was checked, and vouches for ${last === steps ? "every step" : `steps 1 to ${last} of ${steps}`}.`;
}

export const verdictLine = (viewer) =>
  awaited(
    audited(viewer),
    (audit) =>
      h(
        `p.verdict.${audit.verdict}`,
        h("b", `Audit: ${plain(audit.verdict).toLowerCase()}. `),
        h("span.muted", checked(audit), " "),
        audit.marks.includes("seeded") && h("span.warning", "The game is seeded. "),
        button("More", () => showTab("Proof"), { class: "link" }),
      ),
    "Auditing…",
  );

export function proofTab(viewer) {
  const onsubmit = then((event) => {
    event.preventDefault();
    const typed = event.target.querySelector("input").value.toLowerCase();
    const links = typed.match(/\b[0-9a-f]{64}\b/g);
    viewer.mistyped = Boolean(typed.trim()) && !links;
    if (!viewer.mistyped) viewer.pasted = links;
  });
  const link = ([link, step]) =>
    h(
      "p",
      { class: step === null && "warning" },
      viewer.pasted?.includes(link) ? "The pasted link " : "This browser's link ",
      h("code", `${link.slice(0, 12)}…`),
      step === null ? " is not in this history." : ` closes step ${step}.`,
    );
  return [
    h(
      "div.block",
      awaited(audited(viewer), ({ reason, marks, links }) => [
        h("p", reason),
        marks.map((mark) => h("p.warning", CAVEATS[mark])),
        Object.entries(links).map(link),
      ]),
    ),
    h(
      "form.block",
      { onsubmit },
      h("h3", "Check a link that a player kept"),
      h(
        "div.shareable",
        h("input", { type: "text", "aria-label": "A kept link", placeholder: "Paste it here", spellcheck: "false" }),
        h("button", "Check"),
      ),
      viewer.mistyped &&
        h("p.warning", "A link is 64 digits and letters. A player finds theirs under Game, at the table."),
    ),
    h(
      "p.muted",
      "This is the server's own audit. For one that does not trust the server, download the game and run ",
      h("code", "kanly audit FILE --link LINK"),
      ".",
    ),
  ];
}
