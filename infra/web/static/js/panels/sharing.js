// Links and other text to copy.

import { button } from "../bits.js";
import { h } from "../dom.js";

/** A link that can be copied. A secret goes after the #, which a browser never sends. */
export const shareable = (label, route) => copyable(label, `${location.origin}/#/${route}`);

export function copyable(label, value) {
  const copy = async ({ target }) => {
    target.previousSibling.select();
    // There is no clipboard over plain HTTP; the link is then left selected.
    await navigator.clipboard?.writeText(target.previousSibling.value).then(() => target.classList.add("copied"));
  };
  return h(
    "div.shareable",
    { key: value },
    h("input", { type: "text", readonly: true, value, "aria-label": label }),
    button("Copy", copy),
  );
}

/** A link is made from the page's own address, which may mean nothing on another device. */
export const localOnly = () =>
  /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname) &&
  h(
    "p.warning",
    `A link to ${location.hostname} opens only on this computer. For others on your network, serve with `,
    h("code", "--host 0.0.0.0"),
    ` and put this computer's address in place of ${location.hostname}.`,
  );
