// Runs in the page under test. It reads what a player sees, and catches the commands that the page sends.

const realFetch = window.fetch.bind(window);
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const tick = () => new Promise((resolve) => setTimeout(resolve, 4));
let caught = [];
let holding = null; // the id of the prompt whose commands are caught

window.fetch = (path, init) => {
  if (!String(path).endsWith("/commands") || JSON.parse(init.body).prompt !== holding) return realFetch(path, init);
  caught.push({ path, init });
  return Promise.resolve(Response.json({ code: "stale_prompt", detail: "Caught by the test." }, { status: 409 }));
};

function shown(field) {
  const pressed = all("[aria-pressed=true]", field).map((option) => option.dataset.option);
  const box = one("input[type=number], input[type=text], select", field);
  const rows = all(".force-row", field).map((row) => [row.dataset.place, row.dataset.kind, +one("output", row).innerText]);
  return {
    name: field.dataset.field,
    type: field.dataset.type,
    values: box ? [box.value] : rows.length ? rows.filter(([, , count]) => count) : pressed,
    box: box?.type === "number" ? { min: +box.min, max: +box.max } : null,
    list: all("option", field).flatMap((option) => option.value || []),
    open: all(".option:enabled[aria-pressed=false]", field).length,
    ends: Boolean(one(".ends", field)),
    next: field.matches(".next"),
  };
}

window.probe = {
  /** The form, once it has come to rest and the prompt `after` has gone; or null if the game is over. */
  async read([patience, after]) {
    const until = Date.now() + patience;
    do {
      await tick();
      if (one('a[href^="#/replay"].primary')) return null;
      if (Date.now() > until) throw new Error(`No form came: ${document.body.innerText}`);
    } while (!one(`.decision:not([data-prompt-id="${after}"]) .editor[aria-busy=false]:enabled`));
    const panel = one(".decision");
    const send = one("[data-send]", panel);
    const spills = (node) => node.scrollWidth > node.clientWidth + 1;
    return {
      id: panel.dataset.promptId,
      prompt: panel.dataset.prompt,
      words: panel.innerText,
      fields: all(".field:not(.fixed)", panel).map(shown),
      forms: all("[data-form]", panel).map((tab) => tab.dataset.form),
      button: send?.innerText ?? null,
      live: send?.ariaDisabled === "false",
      price: one(".price", panel)?.innerText ?? "",
      instants: Object.fromEntries(all("[data-action]", panel).map((each) => [each.dataset.action, each.innerText])),
      clipped: [document.documentElement, panel, ...all("button", panel)].filter(spills).map((node) => node.innerText),
    };
  },

  /** Where to click an element, after scrolling to it if something else is in the way. */
  aim([selector, index]) {
    one(".notice button")?.click();
    const node = all(selector).at(index);
    for (const block of [null, "center", "start"]) {
      if (block) node.scrollIntoView({ block });
      const { x, y, width, height } = node.getBoundingClientRect();
      const at = [Math.round(x + width / 2), Math.round(y + height / 2)];
      if (node.contains(document.elementFromPoint(...at))) return at;
    }
    throw new Error(`${selector} cannot be reached`);
  },

  select([selector, value]) {
    Object.assign(one(selector), { value }).dispatchEvent(new Event("change"));
  },

  hold(prompt) {
    [holding, caught] = [prompt, []];
  },

  /** Each command caught, with what the server makes of it in a dry run. */
  async caught(patience) {
    const until = Date.now() + patience;
    while (!caught.length && Date.now() < until) await tick();
    const checked = async ({ path, init }) => {
      const options = await (await realFetch(path.replace(/commands$/, "options"), init)).json();
      return { values: JSON.parse(init.body).values, options };
    };
    return Promise.all(caught.map(checked));
  },
};
