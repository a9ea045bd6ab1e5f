// A league: its standings and its tables, and for its organiser who may open them.

import { call } from "../api.js";
import { button, sender } from "../bits.js";
import { h, show } from "../dom.js";
import { form, textField } from "../forms.js";
import { judgeToken } from "../keyring.js";
import { notice } from "../notice.js";
import { tableList, tableRow } from "../panels/listing.js";
import { localOnly, shareable } from "../panels/sharing.js";
import { callAsMe, me } from "../person.js";
import { polled } from "../polling.js";
import { confirmFirst } from "../sheet.js";
import { box, plainPage, sorry } from "./plain.js";

export function leaguePage(signal, id = "") {
  const path = `/api/leagues/${encodeURIComponent(id)}`;
  const league = polled(() => call(path), signal);
  const change = (route, options) =>
    callAsMe(`${path}/${route}`, { token: judgeToken(), ...options }).then(league.again);
  const remove = (route) => change(route, { method: "DELETE" }).catch(notice);
  const adding = form("Add a host", (values) => change("hosts", { body: { player: values.get("player").trim() } }));
  show(() => {
    if (league.problem) return sorry("This league cannot be opened", league.problem.message);
    if (!league.reply) return plainPage(h("p.muted", "Finding the league…"));
    const { name, organiser, hosts, standings, games } = league.reply;
    const isMe = (person) => Boolean(me()) && person?.player === me().player;
    const organising = isMe(organiser) || Boolean(judgeToken());
    const strike = (listing) =>
      confirmFirst(
        "Take this table out of the league?",
        `The game stays, but no longer counts in ${name}.`,
        "Take it out",
        () => remove(`games/${listing.game}`),
      );
    const row = (listing) => [
      tableRow(listing, { href: `#/${listing.status === "finished" ? "result" : "game"}/${listing.game}` }),
      organising && button("Take out", () => strike(listing), { class: "quiet" }),
    ];
    const host = (person) =>
      h(
        "li.spread",
        person.name,
        sender("Remove", () => remove(`hosts/${person.player}`), { class: "quiet" }),
      );
    document.title = `${name} · kanly`;
    return plainPage(
      h("div.hero", h("h1", name), organiser && h("p", `A league organised by ${organiser.name}`)),
      box("Standings", standings.length ? table(standings, isMe) : h("p.muted", "No game has finished yet.")),
      box(
        "Tables",
        games.length ? tableList(games.map(row)) : h("p.muted", "None yet."),
        [organiser, ...hosts].some(isMe) &&
          h("a.button.primary", { href: `#/new/${id}` }, "Open a table in this league"),
      ),
      organising &&
        box(
          "Hosts",
          h("p.muted", "Only the organiser and the hosts can open tables in this league."),
          h("ul", hosts.filter((each) => each.player !== organiser?.player).map(host)),
          adding(textField("Their name", "player")),
        ),
      box("Link to this page", shareable("Link to the league", `league/${id}`), localOnly()),
    );
  });
}

function table(standings, isMe) {
  const row = (standing, index) => {
    const { name, games, wins, rating, with_bots, taken_over } = standing;
    const notes = [with_bots > 0 && `${with_bots} with bots`, taken_over > 0 && `${taken_over} taken over`];
    return h(
      "tr",
      { class: isMe(standing) && "mine" },
      h("td", index + 1),
      h("th", { scope: "row" }, name, h("small.muted", notes.filter(Boolean).join(", "))),
      [games, wins, rating.toFixed(1)].map((figure) => h("td", figure)),
    );
  };
  const heads = ["#", "Player", "Games", "Wins", "Rating"].map((head) => h("th", { scope: "col" }, head));
  return [
    h("table.standings", h("thead", h("tr", heads)), h("tbody", standings.map(row))),
    h("p.muted", "Allies win together. A rating starts low, and rises as it grows surer of the player."),
  ];
}
