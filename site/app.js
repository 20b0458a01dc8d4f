// What makes the page an app: working offline, taking shares, and looking after its storage.
import "./page.js";
import { onChoice, storedGroup } from "./choice.js";
import { byId } from "./draw.js";
import { take } from "./input.js";
import { ready } from "./transport.js";

async function takeShares() {
  const inbox = await caches.open(`shared ${new URL(".", location).href}`);
  for (const request of await inbox.keys()) {
    const form = await (await inbox.match(request)).formData();
    await take(form.get("text"), form.getAll("files").filter(({ size }) => size));
    await inbox.delete(request);
  }
}

async function mindStorage() {
  byId("keeping").hidden = !storedGroup();
  if (!storedGroup()) return;
  byId("keeping-note").textContent = "It is only on this device.";
  if (await navigator.storage?.persist?.()) return;
  byId("keeping-note").textContent += " Add us to your home screen, or Safari erases it after seven idle days. A private tab keeps nothing.";
}

onChoice(mindStorage);
byId("back-up").addEventListener("click", () => byId("export").click());
// Shared grids are meant for the group that was open last, so they wait until that is chosen again.
addEventListener("choices", () => self.caches && takeShares(), { once: true });
ready.then(() => navigator.serviceWorker?.register("service-worker.js"));
