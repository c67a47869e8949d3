// Keeps a page in step with its file, replacing only the parts that have changed.
const PATIENCE_IN_SECONDS = 8;
const main = document.querySelector("main");
const markOf = (page, name) => page.querySelector(`meta[name=getaway-${name}]`)?.content;
let shownVersion = markOf(document, "page");
// The game that this tab follows. It is kept in the tab's history, so it outlives a reload.
let followedGame = history.state?.game;

function followGameOf(page) {
  followedGame ??= markOf(page, "game");
  history.replaceState({ game: followedGame }, "");
}

function showTimes(page) {
  for (const time of page.querySelectorAll("time")) {
    const style = { dateStyle: "medium", timeStyle: "short" };
    time.textContent = new Date(time.dateTime).toLocaleString(page.documentElement.lang, style);
  }
}

// A day that has gained a line is still the same day, and keeps the reader's selection.
function hasOnlyGrown(old, fresh) {
  if (old.tagName !== fresh.tagName) return false;
  if (old.tagName === "SECTION") return old.firstElementChild.isEqualNode(fresh.firstElementChild);
  return old.matches("section > ul");
}

function replaceChildren(parent, fresh) {
  const unused = [...parent.children];
  const parts = [...fresh.children].map((part) => {
    const place = unused.findIndex((old) => old.isEqualNode(part) || hasOnlyGrown(old, part));
    if (place < 0) return part;
    const [old] = unused.splice(place, 1);
    if (!old.isEqualNode(part)) replaceChildren(old, part);
    return old;
  });
  unused.forEach((part) => part.remove());
  parts.forEach((part, place) => {
    if (parent.children[place] !== part) parent.insertBefore(part, parent.children[place] ?? null);
  });
}

// A reader who has scrolled down stays at the same line, whatever is added above it.
function keepingPlace(change) {
  const top = (line) => line.getBoundingClientRect().top;
  const lines = scrollY > 0 ? [...main.querySelectorAll("section li")] : [];
  const tops = lines.map(top);
  change();
  const anchor = lines.findIndex((line, place) => line.isConnected && tops[place] >= 0);
  if (anchor >= 0) scrollBy(0, top(lines[anchor]) - tops[anchor]);
}

function show(page) {
  if (markOf(page, "game") !== followedGame) return showGone();
  if (markOf(page, "page") === shownVersion) return;
  shownVersion = markOf(page, "page");
  showTimes(page);
  keepingPlace(() => replaceChildren(main, page.querySelector("main")));
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  for (const id of ["offline", "gone"]) {
    document.getElementById(id).replaceWith(page.getElementById(id));
  }
}

function showGone() {
  shownVersion = undefined;
  document.title = document.getElementById("gone").content.firstElementChild.textContent;
  replaceChildren(main, document.getElementById("gone").content.cloneNode(true));
}

// Gives the page as it is now, or null if it has been taken down.
async function fetchPage() {
  const address = new URL(location);
  address.searchParams.set("at", Date.now());
  const signal = AbortSignal.timeout(PATIENCE_IN_SECONDS * 1000);
  const reply = await fetch(address, { cache: "no-store", signal });
  if (reply.status === 404 || reply.status === 410) return null;
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (!markOf(page, "page")) throw new Error("The host sent some other page.");
  return page;
}

let checksBegun = 0;

async function check() {
  const number = ++checksBegun;
  const page = await fetchPage().catch(() => undefined);
  // What the browser showed first may be an old copy, so the first answer says which game this is.
  followGameOf(page ?? document);
  if (number < checksBegun) return;
  if (page) show(page);
  if (page === null) showGone();
  document.getElementById("offline").hidden = page !== undefined;
}

// A browser lets no page read a local file, not even its own.
function reload() {
  if (getSelection().isCollapsed) location.reload();
}

const isLocal = location.protocol === "file:";
const refresh = isLocal ? reload : check;
showTimes(document);
if (isLocal) followGameOf(document);
if (followedGame !== undefined) show(document);
addEventListener("pageshow", () => isLocal || check());
document.addEventListener("visibilitychange", () => document.hidden || refresh());
setInterval(refresh, {{ seconds }} * 1000);
