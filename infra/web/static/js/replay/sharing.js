// A link to the replay for a friend, and the game as a file.

import { call, request } from "../api.js";
import { button, sender } from "../bits.js";
import { h, redraw } from "../dom.js";
import { keep, keysOf } from "../keyring.js";
import { notice } from "../notice.js";
import { localOnly, shareable } from "../panels/sharing.js";
import { confirmFirst } from "../sheet.js";

const HERE = "Link to this moment";
const EVERY_SECRET =
  "The game is still running, so the file holds every secret: each hand, the order of the decks and every draw to come. Keep it from the players.";

export function shareTab(viewer) {
  const running = viewer.outline.status !== "finished";
  const { game, way, place, moment } = viewer;
  const link = running
    ? [shareable(HERE, `replay/${game}/${place}`), h("p.muted", "Until the game is over, it opens only for a judge.")]
    : linkFor({ game, way, view: moment.view }, HERE, "replay", place);
  const save = () => download(viewer).catch(notice);
  return [
    h("div.block", h("h3", HERE), link),
    h(
      "div.block",
      h("h3", "The game as a file"),
      running && h("p.warning", EVERY_SECRET),
      viewer.way.role === "seat" && h("p.muted", "Your copy holds your own whispers."),
      button("Download the game", () =>
        running ? confirmFirst("For the judge alone", EVERY_SECRET, "Download with every secret", save) : save(),
      ),
    ),
  ];
}

/** A link to a page of a finished game that works for whoever it is sent to, or the button that makes one. */
export function linkFor({ game, way, view }, label, page, ...place) {
  const offer = (route, note) => [shareable(label, route), h("p.muted", note), localOnly()];
  const open = [page, game, ...place].join("/");
  if (view.rules.watchers === "anyone") return offer(open, "Anyone can open it. It shows no whispers.");
  if (way.role === "judge") return offer(open, "It opens for the game's players, and for a judge.");
  const share = way.role === "shared" ? way.token : keysOf(game).share;
  const change = (options) =>
    call(`/api/games/${game}/shares`, { token: way.token, ...options }).then(
      (made) => redraw(keep(game, { share: made?.share })),
      notice,
    );
  const reach = "Whoever has the link sees the whole game, with its hands, names and table talk, but no whispers.";
  return [
    share
      ? offer(["shared", game, share, page, ...place].join("/"), reach)
      : [
          h("p.muted", `This replay is private to its players. ${reach}`),
          sender("Make a link for a friend", () => change({ method: "POST" }), { class: "primary" }),
        ],
    way.role !== "shared" &&
      sender(share ? "Stop sharing" : "End any links that I made", () => change({ method: "DELETE" }), {
        class: "quiet",
      }),
  ];
}

/** The server names the file, and the name says if it is for the judge alone. */
async function download({ path, way }) {
  const reply = await request(`${path}/export`, { token: way.token });
  const [, download] = reply.headers.get("Content-Disposition").match(/filename="(.+?)"/);
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(await reply.blob()), download }).click();
}
