// Getting in to a game's history: as a player, as the friend who was sent a link, or as the judge.

import { admitted, call } from "../api.js";
import { reopen, show } from "../dom.js";
import { keepShare, seatsOf, signOut, sitIn, waysToReview } from "../keyring.js";
import { outcomeOf } from "../notice.js";
import { judgeForm, shutOut, sorry } from "../pages/plain.js";
import { fetchSeats } from "../person.js";

const SHUT = "This replay is not open to you";
const PRIVATE = "Once the game is over, a player can make a link for you, under Share in their replay.";
const ENDED = "The link is mistyped, or the player who sent it has stopped sharing.";

/** Gives {way, reply} for one of the game's routes. If there is no way in, it shows why and never gives anything. */
export async function openReview(signal, game, route) {
  if (!seatsOf(game).length) await fetchSeats(game);
  const ways = waysToReview(game);
  const { way, reply, problem } = await outcomeOf(() => admitted(`/api/games/${game}/${route}`, ways), signal);
  if (signal.aborted) return never;
  // The judge is let into every game, so a judge's token that was refused has been changed.
  if (ways[0].role === "judge" && (problem ? problem.barred : way !== ways[0])) {
    signOut();
    reopen();
  } else if (problem?.barred) {
    const why = { watcher: PRIVATE, shared: ENDED }[ways[0].role] ?? shutOut(problem);
    const form = judgeForm();
    show(() => sorry(SHUT, why, form()));
  } else if (problem) show(() => sorry("This replay cannot be opened", problem.message));
  else {
    if (way.slot) sitIn(game, way.slot);
    return { way, reply };
  }
  return never;
}

const never = { then() {} };

/** A friend's link: keep its token if it works, and take it out of the address. */
export async function sharedPage(signal, game, token, page, ...place) {
  const { problem } = await outcomeOf(() => call(`/api/games/${game}/result`, { token }), signal);
  if (signal.aborted) return;
  if (problem) return show(() => sorry(SHUT, problem.barred ? ENDED : problem.message));
  keepShare(game, token);
  location.replace(["#", page === "result" ? page : "replay", game, ...place].join("/"));
}
