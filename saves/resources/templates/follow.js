// Keeps a page in step with its file, replacing only the parts that have changed.
const main = document.querySelector("main");
const versionOf = (page) => page.querySelector("meta[name=getaway-page]")?.content;
let shown = versionOf(document);

function showTimes(within) {
  for (const time of within.querySelectorAll("time")) {
    const style = { dateStyle: "medium", timeStyle: "short" };
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
  }
}

function replaceParts(fresh) {
  const old = [...main.children];
  const parts = fresh.map((part) => {
    const same = old.findIndex((each) => each.isEqualNode(part));
    return same < 0 ? part : old.splice(same, 1)[0];
  });
  // A reader who has scrolled down stays at the same line, whatever is added above it.
  const top = (part) => part.getBoundingClientRect().top;
  const kept = parts.filter((part) => part.parentNode === main);
  const anchor = scrollY > 0 && kept.find((part) => part.getBoundingClientRect().bottom > 0);
  const before = anchor && top(anchor);
  old.forEach((part) => part.remove());
  parts.forEach((part, place) => {
    if (main.children[place] !== part) main.insertBefore(part, main.children[place] ?? null);
  });
  if (anchor) scrollBy(0, top(anchor) - before);
}

async function follow() {
  if (location.protocol === "file:") {
    // A browser lets no page read a local file, not even its own.
    if (getSelection().isCollapsed) location.reload();
    return;
  }
  const address = new URL(location);
  address.searchParams.set("at", Date.now());
  let isReached = false;
  try {
    const reply = await fetch(address, { cache: "no-store" });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const isGone = reply.status === 404 || reply.status === 410;
    const version = isGone ? "gone" : versionOf(page);
    isReached = Boolean(version);
    if (version && version !== shown) {
      shown = version;
      showTimes(page);
      const notice = document.getElementById("gone").content.cloneNode(true);
      replaceParts([...(isGone ? notice : page.querySelector("main")).children]);
      if (!isGone) document.title = page.title;
    }
  } catch {
    // No connection: the page stays as it is, and says so.
  }
  document.getElementById("offline").hidden = isReached;
}

showTimes(document);
setInterval(follow, {{ seconds }} * 1000);
