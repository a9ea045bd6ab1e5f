// Chooses the page from the address. Everything after the # stays in the browser.

import { openBook } from "./book.js";
import { notice, persist } from "./notice.js";
import { accountPage, signInPage } from "./pages/account.js";
import { deskPage } from "./pages/desk.js";
import { homePage } from "./pages/home.js";
import { joinPage, seatPage, substitutePage } from "./pages/joining.js";
import { leaguePage } from "./pages/league.js";
import { noticesPage } from "./pages/notices.js";
import { replayPage } from "./pages/replay.js";
import { resultPage } from "./pages/result.js";
import { gamePage } from "./pages/table.js";
import { recallPerson } from "./person.js";
import { sharedPage } from "./replay/entry.js";
import { closeSheet } from "./sheet.js";

const ID = "[0-9a-f-]{36}";
// What follows a page's name is passed on, cut at each slash.
const PAGES = [
  [`game/${ID}`, gamePage],
  [`join/${ID}`, joinPage],
  [`seat/${ID}`, seatPage],
  [`substitute/${ID}`, substitutePage],
  [`replay/${ID}`, replayPage],
  [`result/${ID}`, resultPage],
  [`shared/${ID}`, sharedPage],
  [`desk(/${ID})?`, deskPage],
  [`notices(/${ID})?`, noticesPage],
  ["league", leaguePage],
  ["new", homePage],
  ["me", accountPage],
  ["signin", signInPage],
];
let leaving = new AbortController();

function route() {
  leaving.abort();
  leaving = new AbortController();
  document.title = "kanly";
  notice(null);
  closeSheet();
  scrollTo(0, 0);
  const [, page] = PAGES.find(([start]) => new RegExp(`^#/${start}(/|$)`).test(location.hash)) ?? [];
  if (page) page(leaving.signal, ...location.hash.split("/").slice(2));
  else homePage(leaving.signal);
}

Promise.all([persist(openBook), recallPerson()]).then(() => {
  window.addEventListener("hashchange", route);
  route();
});
