// A link to the replay for a friend, and the game as a file.

import { request } from "../api.js";
import { button, sender } from "../bits.js";
import { h, redraw } from "../dom.js";
import { keep, keysOf } from "../keyring.js";
import { notice } from "../notice.js";
import { localOnly, shareable } from "../panels/menu.js";
import { confirmFirst } from "../sheet.js";

const EVERY_SECRET =
  "The game is still running, so the file holds every secret: each hand, the order of the decks and every draw to come. Keep it from the players.";

export function shareTab(viewer) {
  const running = viewer.outline.status !== "finished";
  const save = () => download(viewer).catch(notice);
  return [
    h("div.block", h("h3", "Link to this moment"), link(viewer, running)),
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

function link(viewer, running) {
  const { game, way, place } = viewer;
  const offer = (route, note) => [shareable("Link to this moment", route), h("p.muted", note), localOnly()];
  const open = `replay/${game}/${place}`;
  if (running) return offer(open, "Until the game is over, it opens only for a judge.");
  if (viewer.moment.view.rules.watchers === "anyone") return offer(open, "Anyone can open it. It shows no whispers.");
  if (way.role === "judge") return offer(open, "It opens for the game's players, and for a judge.");
  const share = way.role === "shared" ? way.token : keysOf(game).share;
  const change = (options) =>
    viewer.get("shares", options).then((made) => redraw(keep(game, { share: made?.share })), notice);
  const reach = "Whoever has the link sees the whole game, with its hands, names and table talk, but no whispers.";
  return [
    share
      ? offer(`shared/${game}/${share}/${place}`, reach)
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
