// The lines view: what the reader saw, and the role that structure gave each line.

const FLAGS = ["bold", "italic", "underline", "caps", "mono"];
const SERIF = /times|roman|nimbusrom|georgia|garamond|minion|palatino|cambria|(?<!sans.?)serif/;
const MOST_RUNS_LISTED = 50;

const lines = data.sheets.flatMap((sheet) => sheet.lines);
const lineOf = new Map(); // by its row, and by its box on the picture

function describe(style) {
  const flags = FLAGS.filter((flag) => style[flag]);
  return [`${style.size} pt`, ...flags, style.script, style.color, style.font]
    .filter(Boolean)
    .join(" ");
}

/** An empty span in a style, to be cloned for each run. */
function styledSpan(style) {
  const span = make("span.run");
  const fallback = style.mono ? "monospace" : SERIF.test(style.font) ? "serif" : "sans-serif";
  Object.assign(span.style, {
    fontFamily: style.font ? `${CSS.escape(style.font)}, ${fallback}` : fallback,
    fontWeight: style.bold ? "bold" : "",
    fontStyle: style.italic ? "italic" : "",
    textDecoration: style.underline ? "underline" : "",
    textTransform: style.caps ? "uppercase" : "",
    verticalAlign: style.script ?? "",
  });
  span.style.setProperty("--size", `${style.size}pt`);
  if (style.color) {
    span.classList.add("tinted");
    span.style.setProperty("--tint", style.color);
  }
  return span;
}

const spans = data.styles.map(styledSpan);

function runElement([text, style, link]) {
  const span = spans[style].cloneNode();
  span.textContent = text;
  if (link) markLink(span, link);
  return span;
}

function features(line) {
  const size = line.table && `${line.table.data.length} × ${line.table.data[0]?.length ?? 0}`;
  return [
    size || (line.style !== null && describe({ ...data.styles[line.style], font: "" })),
    line.align,
    line.indent && `indent ${line.indent}`,
    line.hint,
    line.titles_table && "a table's title",
    line.evidence && `score ${line.evidence.score}`,
    `p. ${line.page}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function contentElement(line) {
  if (line.table) return tableElement(line.table, line.doubtful_cells);
  if (line.image) return pictureElement(line.image);
  const element = words(fill(make("div"), line.runs.map(runElement)));
  if (line.doubtful) element.classList.add("doubtful");
  if (line.align) element.style.textAlign = line.align;
  else if (line.indent > 0) element.style.setProperty("--indent", `${line.indent}pt`);
  return element;
}

function lineElement(line) {
  const role = make("span.chip", line.level ? `${line.role} ${line.level}` : line.role);
  const verdict = make(
    "div.verdict",
    role,
    make("code", line.rule),
    make("span.features", features(line)),
  );
  const element = make(
    "div.line",
    make("span.count", `${line.number}`),
    contentElement(line),
    verdict,
  );
  element.dataset.role = line.role;
  return element;
}

function detailsElement(line) {
  const facts = Object.entries({
    "Space above": line.gap && `${line.gap} pt`,
    "Printed rows": line.rows,
    Follows: line.follows && `a ${line.follows === "break" ? "line" : "column"} break`,
    "Ends early": line.ends_early && "yes",
    "Declared level": line.declared_level,
    "List level": line.list_level,
    Anchors: line.anchors?.join(", "),
  }).filter(([, value]) => value);
  const runs = line.runs
    .slice(0, MOST_RUNS_LISTED)
    .map(([text, style, link]) => [
      `“${shortened(text, 40)}”`,
      describe(data.styles[style]) + (link ? ` → ${link}` : ""),
    ]);
  const rows = [...facts, ...runs].map(([name, value]) =>
    make("tr", make("td", name), make("td", `${value}`)),
  );
  const refusal = refusalAround(line);
  const table = rows.length > 0 && make("div.scroller", make("table", ...rows));
  const element = make(
    "div.details",
    refusal && refusalElement(refusal),
    reason(line.rule),
    line.titles_table && make("p.reason", "It is also the title of the table beside it."),
    evidenceElement(line),
    doubtElement(line),
    adviceElement(line),
    table,
    ...(line.box ? areaSnippets(line.page, line.box) : []),
  );
  element.tabIndex = -1;
  return element;
}

function select(element) {
  markSelected(element);
  main.querySelector(".details")?.remove();
  clearArea();
  if (!element) return;
  const line = lineOf.get(element);
  line.outline?.classList.add("selected");
  element.append(detailsElement(line));
  const refusal = refusalAround(line);
  if (refusal) markArea(pictureOf(line.page), refusal.box);
}

function choose(target) {
  const element = lineOf.get(target)?.element;
  if (!element || (target === element && element.matches(".selected"))) return;
  // Closing the details of a line above would pull this one from under the pointer.
  const top = target.getBoundingClientRect().top;
  select(element);
  main.scrollTop += target.getBoundingClientRect().top - top;
  element.focus({ preventScroll: true });
  const scrolled = main.scrollTop;
  element.scrollIntoView({ block: "nearest" });
  element.firstChild.scrollIntoView({ block: "nearest" }); // the start of a tall row matters most
  if (target === element) return;
  const isBeside = getComputedStyle(target.ownerSVGElement).position === "sticky";
  if (isBeside) target.scrollIntoView({ block: "nearest" });
  if (isBeside ? inView(element.firstChild) : main.scrollTop === scrolled) return;
  // The row is far from its box, so a copy of it is shown, on the side that leaves the box in sight.
  main.scrollTop = scrolled;
  const line = lineOf.get(element);
  showPanel(fill(lineElement(line), [detailsElement(line)]));
  const isCovered = target.getBoundingClientRect().top + 20 > main.getBoundingClientRect().bottom;
  byId("area").classList.toggle("above", isCovered);
}

// Sheets

const sheetOf = new Map(); // by its picture
const nearScreen = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      nearScreen.unobserve(target);
      const sheet = sheetOf.get(target);
      drawOverlay(sheet);
    }
  },
  { root: main, rootMargin: "100% 0px" },
);

/** A guess in pixels, which stands in until the sheet is laid out. */
function guessHeight(sheet) {
  const shown = sheet.lines.filter((line) => !line.element.hidden).length;
  sheet.element.style.setProperty(
    "--height",
    `${Math.max(40 + 64 * shown, sheet.picture ? 800 : 0)}px`,
  );
}

function sheetElement(sheet) {
  for (const line of sheet.lines) lineOf.set((line.element = lineElement(line)), line);
  const list = fill(
    make("div.lines"),
    sheet.lines.map((line) => line.element),
  );
  const title = sheet.title && make("h2", sheet.title);
  if (!sheet.picture) return make("section.sheet", title, list);
  sheet.svg = blankSheet(sheet.picture, sheet.page);
  watchPointer(sheet.svg, sheet.picture, sheet.page, choose);
  const element = make("section.sheet.pictured", title, sheet.svg, list);
  sheetOf.set(element, sheet);
  nearScreen.observe(element);
  return element;
}

const shownSheets = () => data.sheets.filter((sheet) => !sheet.element.hidden);

function followScroll() {
  const sheets = shownSheets();
  const element = atTop(sheets.map((sheet) => sheet.element));
  showPage(sheets.find((sheet) => sheet.element === element)?.page);
}

const linesView = {
  all: () => lines.map((line) => line.element),
  items: () => linesView.all().filter((element) => !element.hidden),
  select,
  inspect: () => main.querySelector(".details").focus(),
  search: applyFilter,
  onKey({ key }) {
    if (key.toLowerCase() !== "r") return false;
    stepToRefusal(key === "r" ? 1 : -1);
    return true;
  },
  goToPage(number) {
    const sheet = shownSheets().find(({ page }) => page >= number) ?? shownSheets().at(-1);
    if (sheet) reveal(sheet.element, "start");
    return sheet?.element.querySelector(".line:not([hidden])");
  },
};

const nothingShown = make("p.empty", "No lines to show.");
lines.forEach((line, index) => (line.number = index + 1));
main.append(warningsElement(), nothingShown);
for (const sheet of data.sheets) sheet.element = main.appendChild(sheetElement(sheet));
drawLegend();
if (sheetOf.size) drawLayerSwitches();
applyFilter();
start(linesView, []);

main.addEventListener("scroll", followScroll);
main.addEventListener(
  "click",
  (event) => getSelection().isCollapsed && choose(event.target.closest(".line")),
);
for (const [type, hovered] of [
  ["pointerover", true],
  ["pointerout", false],
]) {
  main.addEventListener(type, ({ target }) => {
    const line = lineOf.get(target.closest(".line, rect"));
    for (const element of [line?.element, line?.outline])
      element?.classList.toggle("hovered", hovered);
  });
}
byId("enlarge").addEventListener("change", (event) => {
  const sheet = atTop(shownSheets().map(({ element }) => element));
  main.classList.toggle("enlarged", event.target.checked);
  if (sheet) reveal(sheet, "start");
});
byId("reset").addEventListener("click", () => {
  filter.role = filter.style = null;
  byId("search").value = "";
  applyFilter();
  main.focus();
});
