// This browser's subscription to Web Push.

const WORKER = "/static/sw.js";
// The page's policy lets a script's address through only if it is vouched for. This vouches for one address.
const vouched = window.trustedTypes?.createPolicy("worker", { createScriptURL: () => WORKER }).createScriptURL("");

/** Why this browser cannot be pushed to, or null. */
export function whyNoPush() {
  if (!isSecureContext) return "A browser takes notices only from a site with https.";
  if (!("PushManager" in window))
    return "On an iPhone or iPad, first choose Share and Add to Home Screen, and open kanly from there.";
  return Notification.permission === "denied" ? "This site's notifications are blocked in the browser's settings." : null;
}

export async function subscription() {
  return whyNoPush() ? null : (await navigator.serviceWorker.getRegistration(WORKER))?.pushManager.getSubscription();
}

/** Call it straight from a click, as Safari asks for permission at no other time. Gives {endpoint, keys}. */
export async function subscribe(key) {
  if ((await Notification.requestPermission()) !== "granted") throw new Error("The browser was not given permission.");
  const registration = await navigator.serviceWorker.register(vouched ?? WORKER);
  const worker = registration.installing ?? registration.waiting;
  if (!registration.active)
    await new Promise((resolve) => (worker.onstatechange = () => worker.state === "activated" && resolve()));
  const fresh = () => registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const made = await fresh().catch(async (error) => {
    if (error.name !== "InvalidStateError") throw new Error("The browser could not reach its push service.");
    // It is subscribed under the key of another database.
    await (await subscription()).unsubscribe();
    return fresh();
  });
  return made.toJSON();
}
