// Something counts as read only once it has been on the screen. On a phone most of the page is not.

/** Props for an element: `act` is called whenever it is drawn in sight, or comes into sight. */
export function whenSeen(act) {
  queueMicrotask(look);
  return { "data-watched": true, onseen: act };
}

function look() {
  if (document.hidden) return;
  for (const node of document.querySelectorAll("[data-watched]")) {
    const { top, bottom } = node.getBoundingClientRect();
    if (bottom > 0 && top < innerHeight - 40) node.onseen();
  }
}

for (const event of ["scroll", "visibilitychange"]) document.addEventListener(event, look, true);
