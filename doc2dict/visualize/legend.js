// The lines view's legend, and the filter that it and the search box set.

const filter = { role: null, style: null };

/** The line that the reader was at, and its place on the screen, while a filter hides it. */
let anchor = null;

function keepPlace() {
  const shown = linesView.items();
  const next = anchor && (shown.find((item) => !precedes(item, anchor.item)) ?? shown.at(-1));
  if (next) holdAt(next, anchor.offset);
  anchor &&= { ...anchor, standIn: next };
}

function applyFilter() {
  const here = currentItem(linesView);
  const hasMoved = here && !(anchor?.standIn && inView(anchor.standIn) && here !== selectedItem());
  const isAtStart = !main.scrollTop && !selectedItem(); // where the warnings are
  if (hasMoved) anchor = isAtStart ? null : { item: here, offset: offsetOf(here) };
  const pattern = searchPattern();
  const filtering = Boolean(pattern) || filter.role !== null || filter.style !== null;
  for (const line of lines) {
    const hidden =
      (filter.role !== null && line.role !== filter.role) ||
      (filter.style !== null && line.style !== filter.style) ||
      (pattern !== null && !matchesIn(line.element, pattern).length);
    if (line.element.hidden !== hidden) line.element.hidden = hidden;
    line.outline?.classList.toggle("filtered", hidden);
  }
  for (const sheet of data.sheets) {
    sheet.element.hidden = filtering && sheet.lines.every((line) => line.element.hidden);
    guessHeight(sheet);
  }
  const shown = linesView.items();
  const all = counted(lines.length, "line");
  byId("shown").textContent = filtering ? `${shown.length.toLocaleString("en")} of ${all}` : all;
  byId("reset").hidden = !filtering;
  nothingShown.hidden = shownSheets().length > 0;
  for (const [element, isOn] of filterButtons) element.ariaPressed = isOn();
  search.show(shown, pattern);
  keepPlace();
  followScroll();
}

const filterButtons = new Map(); // to a test of whether each is on

function filterButton(key, value, ...children) {
  const element = button("button", "", () => {
    filter[key] = filter[key] === value ? null : value;
    showMenu(false);
    applyFilter();
  });
  filterButtons.set(element, () => filter[key] === value);
  element.append(...children);
  return element;
}

function drawLegend() {
  for (const [role, ofRole] of Map.groupBy(lines, (line) => line.role)) {
    const element = filterButton("role", role, `${role} `, make("span.count", `${ofRole.length}`));
    element.dataset.role = role;
    byId("roles").append(element);
  }
  for (const { style, sample, count, levels } of data.legend) {
    const text = runElement([sample, style]);
    text.classList.add("sample");
    const level = make(
      levels.length ? "span.chip" : "span",
      levels.map((each) => `H${each}`).join(" "),
    );
    level.dataset.role = "heading";
    const caption = make("span.features", describe(data.styles[style]));
    byId("styles").append(
      filterButton("style", style, text, make("span.count", `${count}`), caption, level),
    );
  }
}
