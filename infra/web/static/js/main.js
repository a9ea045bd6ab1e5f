// Chooses the page from the address. Everything after the # stays in the browser.

import { openBook } from "./book.js";
import { notice } from "./notice.js";
import { homePage } from "./pages/home.js";
import { joinPage, seatPage } from "./pages/lobby.js";
import { replayPage } from "./pages/replay.js";
import { gamePage } from "./pages/table.js";

const PAGES = new Map(Object.entries({ game: gamePage, join: joinPage, seat: seatPage, replay: replayPage }));
const GAME_ID = /^[0-9a-f-]{36}$/;
let leaving = new AbortController();

function route() {
  leaving.abort();
  leaving = new AbortController();
  document.title = "kanly";
  notice(null);
  const [, page, game, ...rest] = location.hash.split("/");
  (PAGES.has(page) && GAME_ID.test(game) ? PAGES.get(page) : homePage)(leaving.signal, game, ...rest);
}

openBook().then(() => {
  window.addEventListener("hashchange", route);
  route();
}, notice);
