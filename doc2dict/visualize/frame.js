// The bar, the sidebar and the keys of either view.

function showMenu(open) {
  document.body.classList.toggle("menu-open", open);
  byId("menu").setAttribute("aria-expanded", open);
  if (open) byId("sidebar").querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
}

function switchTheme() {
  const style = document.documentElement.style;
  const dark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
}

function onKey(event, view) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const typing = event.target.matches("input:not([type=checkbox])");
  const onItem = event.target.matches(".selected");
  if (event.key === "Escape" && !typing) {
    showMenu(false);
    view.select(null);
  } else if (typing) return;
  else if (event.key === "/") byId("search").select();
  else if (event.key === "g" && data.pages > 1) byId("page").select();
  else if (event.key === "i") inspectSelection(view);
  else if (view.onKey(event)) return event.preventDefault();
  else if (event.key === "Tab" && !event.shiftKey && event.target === main && view.items().length)
    moveSelection(view, 0); // the browser would go to the document's first control
  else if (event.key === "j" || (onItem && event.key === "ArrowDown")) moveSelection(view, 1);
  else if (event.key === "k" || (onItem && event.key === "ArrowUp")) moveSelection(view, -1);
  else if (event.key === "Enter" && event.target === main) moveSelection(view, 1);
  else return;
  event.preventDefault();
}

const selectedItem = () => main.querySelector(".selected[tabindex]");

let arrival = null; // the first item of the page that was jumped to, until one is selected

/** Where the reader is: at the last jump or selection if it shows, and else at the top. */
function currentItem(view) {
  const known = [arrival, selectedItem()].find((item) => item && inView(item));
  return known ?? firstInView(view.items());
}

function inspectSelection(view) {
  const item = currentItem(view);
  if (!item) return;
  if (item !== selectedItem()) view.select(item);
  view.inspect();
}

function moveSelection(view, step) {
  const [items, here] = [view.items(), currentItem(view)];
  const item = here === selectedItem() ? items[items.indexOf(here) + step] : here;
  if (!item) return;
  view.select(item);
  item.focus({ preventScroll: true });
  if (step || !inView(item)) item.scrollIntoView({ block: "nearest" });
}

function showPage(number) {
  if (number && document.activeElement !== byId("page")) byId("page").value = number;
}

/**
 * Wire up the bar and the keys. A view has `all()`, the `items()` that show, `select(item)`,
 * `inspect()`, `search()`, `goToPage(number)`, which returns the item that it reaches, and
 * `onKey(event)`, which tells whether the key was one of its own.
 */
function start(view, facts) {
  byId("name").textContent = data.name;
  const mapping = data.mapping ? `mapping ${data.mapping}` : "no mapping";
  byId("facts").textContent = [data.format, counted(data.pages, "page"), mapping, ...facts].join(
    " · ",
  );
  const goToMatch = (step) => {
    const match = search.step(step, currentItem(view));
    if (!match) return;
    view.select(match.item);
    revealMatch(match);
  };
  byId("search").addEventListener("input", view.search);
  byId("search").addEventListener("keydown", (event) => {
    if (event.key === "Enter") goToMatch(event.shiftKey ? -1 : 1);
    if (event.key === "Escape" && !event.target.value) main.focus();
  });
  byId("next").addEventListener("click", () => goToMatch(1));
  byId("previous").addEventListener("click", () => goToMatch(-1));
  const jump = () => (arrival = view.goToPage(Number(byId("page").value)));
  byId("goto").hidden = data.pages < 2;
  byId("page").addEventListener("change", jump);
  byId("page").addEventListener("keydown", (event) => {
    if (event.key === "Enter") jump();
    if (event.key === "Enter" || event.key === "Escape") main.focus({ preventScroll: true });
  });
  byId("menu").addEventListener("click", () => showMenu(!document.body.matches(".menu-open")));
  byId("theme").addEventListener("click", switchTheme);
  main.addEventListener("pointerdown", () => showMenu(false));
  document.addEventListener("keydown", (event) => onKey(event, view));
  search.show([], null);
  main.focus({ preventScroll: true, focusVisible: false });
  keepThroughReload(view);
}

/** Move the mark of selection, and with it the tab stop, to `item` or to nothing. */
function markSelected(item) {
  arrival = null;
  for (const old of main.querySelectorAll(".selected")) {
    if (old !== item && old.contains(document.activeElement)) main.focus({ preventScroll: true });
    old.classList.remove("selected");
    if (old !== item) old.removeAttribute("tabindex");
  }
  if (!item) return;
  item.classList.add("selected");
  item.tabIndex = 0;
}
