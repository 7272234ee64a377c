// Where the reader is in either view, and keeping that through changes and reloads.

const READING_LINE = 40; // pixels below the top of the text
const CALM_FRAMES = 3; // in a row, after which the layout has settled
const MOST_FRAMES = 60;

const precedes = (first, second) =>
  Boolean(second && first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING);

function inView(element) {
  const [own, frame] = [element.getBoundingClientRect(), main.getBoundingClientRect()];
  return own.bottom > frame.top && own.top < frame.bottom;
}

/** The last of some elements, in order down the page, that starts above the reading line. */
function atTop(elements) {
  const line = main.getBoundingClientRect().top + READING_LINE;
  let low = 0;
  let high = elements.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (elements[middle].getBoundingClientRect().top <= line) low = middle;
    else high = middle - 1;
  }
  return elements[low];
}

/** The first of a view's items that shows, or the next one down. */
function firstInView(items) {
  // Away from the screen only a group's own box is known, so find the group first.
  const group = atTop(main.querySelectorAll(".chunk, .sheet:not([hidden])"));
  const top = main.getBoundingClientRect().top + READING_LINE / 4;
  const shows = (item) => item.getBoundingClientRect().bottom > top;
  const isNext = (item) => (group.contains(item) ? shows(item) : precedes(group, item));
  return group && (items.find(isNext) ?? items.at(-1));
}

let settling;
/** Scroll, and again in each frame until what has come into view has its real height. */
function settle(scroll, frames = MOST_FRAMES, calm = 0) {
  cancelAnimationFrame(settling);
  scroll();
  if (calm === CALM_FRAMES || !frames) return;
  const state = () => `${main.scrollTop} ${main.scrollHeight} ${main.clientHeight}`;
  const before = state();
  settling = requestAnimationFrame(() =>
    settle(scroll, frames - 1, state() === before ? calm + 1 : 0),
  );
}
for (const type of ["wheel", "pointerdown", "keydown"])
  addEventListener(type, () => cancelAnimationFrame(settling), { capture: true, passive: true });

const reveal = (element, block) => settle(() => element.scrollIntoView({ block }));
const offsetOf = (item) => item.getBoundingClientRect().top - main.getBoundingClientRect().top;

/** Put an item so many pixels below the top of the text. */
function holdAt(item, offset) {
  settle(() => (main.scrollTop += offsetOf(item) - offset));
}

/** Restore the place, the selection and the theme after a reload, and note them for the next. */
function keepThroughReload(view) {
  const key = `doc2dict ${location.pathname}`;
  const style = document.documentElement.style;
  const switches = [...document.querySelectorAll("input[type=checkbox]")];
  history.scrollRestoration = "manual";
  addEventListener("pagehide", () => {
    const [all, here] = [view.all(), firstInView(view.items())];
    const state = {
      theme: style.colorScheme,
      switches: switches.map((box) => box.checked),
      here: all.indexOf(here),
      offset: here ? offsetOf(here) : 0,
      selected: all.indexOf(selectedItem()),
    };
    withStorage(() => sessionStorage.setItem(key, JSON.stringify(state)));
  });
  if (performance.getEntriesByType("navigation")[0]?.type !== "reload") return;
  const state = withStorage(() => JSON.parse(sessionStorage.getItem(key)));
  if (!state) return;
  const all = view.all();
  style.colorScheme = state.theme;
  switches.forEach((box, at) => box.checked === (state.switches?.[at] ?? box.checked) || box.click());
  if (all[state.selected]) view.select(all[state.selected]);
  if (all[state.here]) holdAt(all[state.here], state.offset);
}

function withStorage(action) {
  try {
    return action();
  } catch {
    return null; // the browser, or a frame around the page, forbids it
  }
}
