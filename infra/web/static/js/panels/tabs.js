// A row of tabs over one panel.

import { button } from "../bits.js";
import { h, redraw } from "../dom.js";

let current = null;

/** Open a tab, and on a phone bring it into sight. */
export function showTab(label) {
  current = label;
  redraw();
  queueMicrotask(() => document.querySelector(".tabbed")?.scrollIntoView({ block: "nearest" }));
}

/** `tabs` is a list of {label, body(), count}; a tab that is false is left out. */
export function tabbed(tabs) {
  const offered = tabs.filter(Boolean);
  const open = offered.find((tab) => tab.label === current) ?? offered[0];
  const head = (tab) =>
    button([tab.label, tab.count > 0 && tab !== open && h("span.count-dot", tab.count)], () => showTab(tab.label), {
      "aria-pressed": tab === open,
      "data-tab": tab.label,
    });
  return h(
    "section.tabbed",
    h("nav.tabs", offered.map(head)),
    h("div.tab-body", { key: open.label, role: "region", "aria-label": open.label }, open.body()),
  );
}
