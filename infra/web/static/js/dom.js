// Describe a tree with h(), then patch() it into the page. Elements that stay are kept, and with them their
// focus, scroll and half-typed text. A string only ever becomes a text node.

const SVG = "http://www.w3.org/2000/svg";
const LIVE = new Set(["value", "checked"]);
const drawn = new WeakMap();

/** h("button.primary", {onclick}, "Ship"). The props may be left out; a child may be a list, null or false. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const props = rest[0]?.constructor === Object && !rest[0].tag ? { ...rest.shift() } : {};
  props.class = [...classes, props.class].flat().filter(Boolean).join(" ") || null;
  const children = rest
    .flat(Infinity)
    .map((child) => (child?.tag ? child : child === false ? "" : String(child ?? "")));
  return { tag, props, children };
}

export function patch(parent, children) {
  children.forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = old && reusable(old, child) ? old : create(parent, child);
    if (!child.tag) {
      if (node.data !== child) node.data = child;
    } else if (drawn.get(node) !== child) update(node, child);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

function reusable(node, child) {
  if (!child.tag) return node.nodeType === Node.TEXT_NODE;
  return drawn.get(node)?.tag === child.tag && drawn.get(node).props.key === child.props.key;
}

function create(parent, child) {
  if (!child.tag) return document.createTextNode("");
  const vector = child.tag === "svg" || parent.namespaceURI === SVG;
  return vector ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

function update(node, next) {
  const before = drawn.get(node)?.props ?? {};
  drawn.set(node, next);
  for (const name of Object.keys({ ...before, ...next.props })) {
    const value = next.props[name];
    if (name === "key" || LIVE.has(name) || value === before[name]) continue;
    if (name.startsWith("on")) node[name] = value ?? null;
    else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
    else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  patch(node, next.children);
  // Last, as a select needs its options and a slider its bounds. What is being typed is left alone.
  const typing = node === document.activeElement && before.value === next.props.value;
  for (const name of LIVE) if (name in next.props && !typing) node[name] = next.props[name];
}

const views = new Map();
let queued = false;

/** Make `view` the page, or the element with this id. It is called again after each redraw(). */
export function show(view, id = "page") {
  views.set(id, view);
  redraw();
}

/** Begin the page at this address afresh. */
export const reopen = () => dispatchEvent(new Event("hashchange"));

export function redraw() {
  if (queued) return;
  queued = true;
  queueMicrotask(() => {
    queued = false;
    for (const [id, view] of views) patch(document.getElementById(id), [view()]);
  });
}

/** A handler that changes something and then redraws. */
export const then = (change) => (event) => {
  change(event);
  redraw();
};
