// Where the reader is in either view, and keeping that through changes and reloads.

const READING_LINE = 40; // pixels below the top of the text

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
  const top = main.getBoundingClientRect().top + READING_LINE / 4;
  let at = items.indexOf(atTop(items));
  while (at > 0 && items[at - 1].getBoundingClientRect().bottom > top) at--;
  return items[at]?.getBoundingClientRect().bottom > top ? items[at] : (items[at + 1] ?? items[at]);
}

let settling;
/** Scroll now, and again once what has come into view has its real height. */
function settle(scroll) {
  scroll();
  cancelAnimationFrame(settling);
  settling = requestAnimationFrame(() => (settling = requestAnimationFrame(scroll)));
}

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
  addEventListener("pagehide", () => {
    const [all, here] = [view.all(), firstInView(view.items())];
    const state = {
      theme: style.colorScheme,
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
