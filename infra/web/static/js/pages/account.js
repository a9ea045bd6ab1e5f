// A person: choosing a name, the sign-in link that takes it to another device, and their leagues.

import { call } from "../api.js";
import { button, sender } from "../bits.js";
import { h, reopen, show } from "../dom.js";
import { form, textField } from "../forms.js";
import { notice, outcomeOf } from "../notice.js";
import { localOnly, shareable } from "../panels/sharing.js";
import { asPerson, become, callAsMe, leave, me } from "../person.js";
import { polled } from "../polling.js";
import { confirmFirst, openSheet } from "../sheet.js";
import { box, plainPage, sorry } from "./plain.js";

const DEAD_LINK = "It is mistyped or cut short, or has been replaced by a new one. A judge can give you another.";

const whose = (token) =>
  /^[\w-]+$/.test(token ?? "")
    ? call("/api/me", { headers: asPerson(token) })
    : Promise.reject(Object.assign(new Error(DEAD_LINK), { barred: true }));

export function accountPage(signal) {
  show(me() ? signedIn(signal) : signedOut());
}

function signedOut() {
  const naming = form("Keep this name", async (values) => {
    await become(await call("/api/players", { body: { name: values.get("name").trim() } }));
    reopen();
  });
  // An app on a phone's home screen has storage of its own, and links open in the browser instead.
  const pasting = form("Sign in", (values) => {
    location.hash = `#/signin/${values.get("link").trim().split("/").at(-1)}`;
  });
  return () =>
    plainPage(
      box(
        "Choose a name",
        h("p", "With a name, your games follow you to any device and count in leagues. There is no password."),
        naming(textField("Your name", "name", { maxlength: 40, autocomplete: "nickname" })),
      ),
      box("I have a name already", pasting(textField("Paste your sign-in link", "link"))),
    );
}

function signedIn(signal) {
  const { name, token } = me();
  const account = polled(() => callAsMe("/api/me"), signal);
  const founding = form("Found a league", async (values) => {
    const { league } = await callAsMe("/api/leagues", { body: { name: values.get("name").trim() } });
    location.hash = `#/league/${league}`;
  });
  const replace = () =>
    callAsMe("/api/me/token", { method: "POST" })
      .then((made) => become({ ...me(), ...made }))
      .then(reopen, notice);
  const league = (each) =>
    h(
      "li",
      h("a.button", { href: `#/league/${each.league}` }, each.name, each.organiser && h("span.tag", "organiser")),
    );
  return () => {
    if (!me()) return sorry("You have been signed out", "Your sign-in link was replaced on another device.");
    return plainPage(
      box(
        name,
        h("p", "Your sign-in link is your only key. Save it somewhere safe: whoever opens it plays as you."),
        h(
          "div.options",
          button(
            "Show my sign-in link",
            () => openSheet("Your sign-in link", shareable("Sign-in link", `signin/${token}`), localOnly()),
            { class: "primary" },
          ),
          h("a.button", { href: "/" }, "Your games"),
          h("a.button", { href: "#/notices" }, "Notices"),
        ),
        h(
          "div.options",
          button("Replace the link", () =>
            confirmFirst(
              "Replace your sign-in link?",
              "The old link stops working, and every other device is signed out.",
              "Replace it",
              replace,
            ),
          ),
          button("Sign out", () =>
            confirmFirst(
              "Sign out?",
              "Your games leave this browser. You need your sign-in link to come back, so save it first.",
              "Sign out now",
              () => leave().then(reopen, notice),
            ),
          ),
        ),
      ),
      box(
        "Your leagues",
        h("ul.games", account.reply?.leagues.map(league)),
        founding(textField("The name of a new league", "name", { maxlength: 60 })),
      ),
      installing(),
    );
  };
}

const installing = () =>
  !matchMedia("(display-mode: standalone)").matches &&
  box(
    "On a phone",
    h(
      "p",
      "Choose Install, or Add to Home Screen, in the browser's menu. On an iPhone that is under Share, and it is the only way to get notices; open the app and paste your sign-in link there.",
    ),
  );

/** It asks first, or anyone could send a link that makes this browser's next seats theirs. */
export async function signInPage(signal, token) {
  const { problem, player, name } = await outcomeOf(() => whose(token), signal);
  if (signal.aborted) return;
  if (problem)
    return show(() => sorry("This sign-in link does not work", problem.barred ? DEAD_LINK : problem.message));
  const enter = async () => {
    if (me() && me().player !== player) await leave();
    await become({ player, name, token });
    location.replace("#/");
  };
  const other = me()?.player !== player && me()?.name;
  show(() =>
    plainPage(
      box(
        `Sign in as ${name}?`,
        h("p", "Go on only if this link is your own."),
        other && h("p.warning", `${other} will be signed out here, and needs their own link to come back.`),
        sender(`Sign in as ${name}`, () => enter().catch(notice), { class: "primary" }),
      ),
    ),
  );
}
