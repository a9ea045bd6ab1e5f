// Shows the notices that are pushed to this browser. It caches nothing and sees no request.

self.addEventListener("install", () => self.skipWaiting());

// Every one is shown, whatever tabs are open: a tab may be open with nobody at it.
self.addEventListener("push", (event) => {
  const { title, body, path, topic } = event.data.json();
  const options = { body, tag: topic, renotify: true, icon: "/static/icon.svg", data: path };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(goTo(self.origin + event.notification.data));
});

async function goTo(url) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.find((tab) => tab.url === url)?.focus() ?? self.clients.openWindow(url);
}
