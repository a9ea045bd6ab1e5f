// Where notices go: a person's or a seat's own, and the channel of a table that they host.

import { call } from "../api.js";
import { button, labelled, select } from "../bits.js";
import { h, redraw, show, then } from "../dom.js";
import { keysOf, waysInto } from "../keyring.js";
import { me } from "../person.js";
import { subscribe, subscription, whyNoPush } from "../push.js";
import { plainPage, sorry } from "./plain.js";

const PATH = "/api/notices";
// A greeting that fails shows here a moment after it was asked for.
const LOOK_MS = 3000;
const SERVICES = {
  push: { name: "A browser" },
  discord: {
    name: "Discord",
    asks: "Webhook URL",
    how: "In the channel's settings, open Integrations and Webhooks, make one and copy its URL.",
  },
  slack: { name: "Slack", asks: "Webhook URL", how: "Add an incoming webhook to your workspace and copy its URL." },
  telegram: {
    name: "Telegram",
    asks: "Bot token/chat id",
    how: "Make a bot with BotFather and write to it once. Give its token, a slash and your chat's id.",
  },
  ntfy: {
    name: "ntfy",
    asks: "Topic",
    how: "Subscribe to a topic in the ntfy app. Whoever guesses its name can read it, so make it long.",
  },
  email: { name: "Email", asks: "Email address", how: "It is sent a code, to show that it is yours." },
};

/** The receivers of one token, and the form that adds to them. */
class Receivers {
  state = null;
  error = null;
  busy = false;
  service = null;
  address = "";
  code = "";
  here = null; // this browser's push subscription
  #round = 0;

  constructor(token, signal) {
    this.token = token;
    const looking = setInterval(() => document.hidden || this.busy || this.#look(), LOOK_MS);
    signal.addEventListener("abort", () => clearInterval(looking));
    this.change(() => this.call(""));
  }

  call(path, options) {
    return call(PATH + path, { token: this.token, ...options });
  }

  async change(work) {
    this.#round++;
    Object.assign(this, { busy: true, error: null });
    redraw();
    try {
      this.state = await work();
      this.here = await subscription();
    } catch (error) {
      this.error = error.message;
    }
    this.busy = false;
    redraw();
  }

  isHere({ service, label }) {
    return service === "push" && this.here?.endpoint.endsWith(label.slice(1));
  }

  async #look() {
    const round = this.#round;
    const state = await this.call("").catch(() => null);
    if (state && round === this.#round) this.state = state;
    redraw();
  }
}

export function noticesPage(signal, game) {
  const seat = game && keysOf(game);
  const asPerson = me() && (!seat?.token || seat.player === me().player);
  const token = asPerson ? me().token : seat?.token;
  const host = game && waysInto(game).find((way) => way.role === "host")?.token;
  if (!token && !host) return show(() => sorry("Notices", "Sign in, or take a seat at a table, to be sent notices."));
  const [own, channel] = [token, host].map((each) => each && new Receivers(each, signal));
  document.title = "Notices · kanly";
  show(() =>
    plainPage(
      own &&
        receiversBox(
          own,
          "Your notices",
          `Be told ${asPerson ? "in all your games" : "in this game"} of your move, time nearly up, a whisper or deal, a ruling and the result. A notice holds no secret, but it shows when you are asked: send it where only you read.`,
        ),
      channel &&
        receiversBox(channel, "The table's channel", "Post the public log, and whom the table waits for, to your group's chat."),
      !channel && own?.state?.channel && h("p.muted", "The host posts this table's public log to a channel."),
      h("a.button", { href: game ? `#/game/${game}` : "/" }, game ? "Back to the table" : "Back to the start"),
    ),
  );
}

function receiversBox(list, title, text) {
  const { state } = list;
  return h(
    "section.box",
    { "aria-label": title },
    h("h1", title),
    h("p", text),
    state?.receivers.map((each) => row(list, each)),
    state?.services.includes("push") && !state.receivers.some((each) => list.isHere(each)) && thisBrowser(list),
    state && adding(list),
    list.error && h("p.warning", { role: "alert" }, list.error),
  );
}

function row(list, each) {
  const act = (label, path, options, kind) =>
    button(label, () => list.change(() => list.call(`/${each.receiver}${path}`, options)), {
      class: kind,
      disabled: list.busy,
    });
  const code = h("input", { type: "text", value: list.code, oninput: then((event) => (list.code = event.target.value)) });
  return h(
    "div.block",
    { "data-receiver": each.service, key: each.receiver },
    h(
      "div.spread",
      h("p", h("b", list.isHere(each) ? "This browser" : SERVICES[each.service].name), " ", h("span.muted", each.label)),
      h("div.shareable", act("Test", "/test", { method: "POST" }), act("Remove", "", { method: "DELETE" }, "quiet")),
    ),
    each.error && h("p.warning", `The latest notice did not arrive. ${each.error}`),
    !each.confirmed && [
      labelled("The code that was sent there", code),
      act("Confirm", "/confirm", { body: { code: list.code } }, "primary"),
    ],
  );
}

function thisBrowser(list) {
  const add = async () => {
    const { endpoint, keys } = await subscribe(list.state.push_key);
    return list.call("", { body: { service: "push", address: endpoint, keys } });
  };
  if (whyNoPush()) return h("p.muted", whyNoPush());
  return button("Notify me in this browser", () => list.change(add), { class: "primary", disabled: list.busy });
}

function adding(list) {
  const services = list.state.services.filter((each) => each !== "push");
  const service = list.service ?? services[0];
  if (!service) return null;
  const add = async () => {
    const state = await list.call("", { body: { service, address: list.address } });
    list.address = "";
    return state;
  };
  const onsubmit = (event) => {
    event.preventDefault();
    list.change(add);
  };
  const choices = services.map((each) => [each, SERVICES[each].name]);
  const oninput = then((event) => (list.address = event.target.value));
  return h(
    "form.block",
    { onsubmit },
    h(
      "div.columns",
      labelled("Send to", select(choices, service, then((chosen) => (list.service = chosen)))),
      labelled(
        SERVICES[service].asks,
        h("input", { type: "text", value: list.address, oninput, autocapitalize: "none", spellcheck: "false" }),
      ),
    ),
    h("p.muted", SERVICES[service].how),
    h("button", { disabled: list.busy || !list.address.trim() }, "Add"),
  );
}
