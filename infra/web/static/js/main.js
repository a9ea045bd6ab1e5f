// Chooses the page from the address. Everything after the # stays in the browser.

import { openBook } from "./book.js";
import { notice, persist } from "./notice.js";
import { homePage } from "./pages/home.js";
import { joinPage, seatPage } from "./pages/lobby.js";
import { replayPage, sharedPage } from "./pages/replay.js";
import { gamePage } from "./pages/table.js";
import { closeSheet } from "./sheet.js";

const PAGES = new Map(
  Object.entries({ game: gamePage, join: joinPage, seat: seatPage, replay: replayPage, shared: sharedPage }),
);
const GAME_ID = /^[0-9a-f-]{36}$/;
let leaving = new AbortController();

function route() {
  leaving.abort();
  leaving = new AbortController();
  document.title = "kanly";
  notice(null);
  closeSheet();
  const [, page, game, ...rest] = location.hash.split("/");
  (PAGES.has(page) && GAME_ID.test(game) ? PAGES.get(page) : homePage)(leaving.signal, game, ...rest);
}

persist(openBook).then(() => {
  window.addEventListener("hashchange", route);
  route();
});
