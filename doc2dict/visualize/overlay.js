// A page's picture, with the parser's records drawn over it. Its units are the page's points.

const LAYERS = {
  lines: "Lines",
  order: "Reading order",
  furniture: "Furniture",
  rules: "Rules",
  cells: "Table cells",
  refused: "Refused tables",
  doubts: "Doubtful words",
  template: "Template",
};
const PADDING = 1.5; // points; it keeps a line's box off its letters
const refusalOf = new Map(); // by its box
const LEAST_DRAG = 3; // points; anything less is a click

function shape(tag, attributes, children = []) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, children);
}

const rectangle = ([top, left, bottom, right], name = "") =>
  shape("rect", {
    class: name,
    x: left,
    y: top,
    width: Math.max(right - left, 0),
    height: Math.max(bottom - top, 0),
  });
const rectangles = (boxes) => boxes.map((box) => rectangle(box));
const stroke = ([y1, x1, y2, x2]) => shape("line", { x1, y1, x2, y2 });
const layer = (name, shapes) => shape("g", { class: `layer-${name}` }, shapes);

/** A blank sheet of the right size, which `drawOverlay` fills when it nears the screen. */
function blankSheet({ width, height }, number) {
  const label = { role: "img", "aria-label": `Page ${number}` };
  return shape("svg", { viewBox: `0 0 ${width} ${height}`, ...label }, [
    rectangle([0, 0, height, width], "paper"),
  ]);
}

function lineBox(line) {
  const [top, left, bottom, right] = line.box;
  line.outline = rectangle([top - PADDING, left - PADDING, bottom + PADDING, right + PADDING]);
  line.outline.dataset.role = line.role;
  line.outline.classList.toggle("filtered", line.element.hidden);
  line.outline.classList.toggle("selected", line.element.matches(".selected"));
  line.outline.append(shape("title", {}, [`${line.number}: ${line.role} (${line.rule})`]));
  lineOf.set(line.outline, line);
  return line.outline;
}

function readingOrder(lines) {
  const points = lines.map(({ box }) => `${box[1] - PADDING},${box[0] - PADDING}`).join(" ");
  const numbers = lines.map(({ box, number }) =>
    shape("text", { x: Math.max(box[1] - 5, 20), y: box[0] + 7 }, [number]),
  );
  return [shape("polyline", { points }), ...numbers];
}

function templateShapes(split) {
  return [
    ...split.searches.map((box) => rectangle(box, "search")),
    ...split.kept.map((box) => rectangle(box, "kept")),
    ...split.cuts.map(stroke),
    rectangle(split.region, "region"),
  ];
}

function refusalBox(refusal) {
  const box = rectangle(refusal.box);
  refusalOf.set(box, refusal);
  return box;
}

function drawOverlay({ svg, picture, lines, page }) {
  const refused = data.refused_tables.filter((refusal) => refusal.page === page);
  const placed = lines.filter((line) => line.box);
  const body = placed.filter((line) => line.role !== "furniture");
  svg.append(
    shape("image", { href: picture.image, width: picture.width, height: picture.height }),
    rectangle([0, 0, picture.height, picture.width], "edge"),
    layer("refused", refused.map(refusalBox)),
    layer("furniture", placed.filter((line) => line.role === "furniture").map(lineBox)),
    layer("lines", body.map(lineBox)),
    layer("cells", rectangles(placed.flatMap((line) => line.cells ?? []))),
    layer("doubts", rectangles(picture.doubts ?? [])),
    layer("rules", picture.rules.map(stroke)),
    layer("template", picture.split ? templateShapes(picture.split) : []),
    layer("order", readingOrder(body)),
  );
}

const scannedPages = new Set(
  data.sheets.flatMap(({ picture, page }) => (picture?.doubts ? page : [])),
);

/** The ways to paste a box: as a command, and into a template. Both need a PDF. */
function areaSnippets(page, box) {
  const sides = box.map((side) => Math.round(side * 10) / 10);
  if (!data.tables_command) return [make("code", sides.join(", "))];
  const command = snippet(`${data.tables_command} --pages ${page} --area ${sides.join(",")}`, "area");
  if (scannedPages.has(page)) return [command]; // a template does not read by OCR
  return [command, snippet(`region = [${sides.join(", ")}]`, "region")];
}

function clearArea() {
  main.querySelector(".measured")?.remove();
  if (byId("area").contains(document.activeElement)) main.focus({ preventScroll: true });
  byId("area").hidden = true;
}

/** Show something below the pages, without moving them. */
function showPanel(...parts) {
  byId("area").replaceChildren(...parts, button("button.quiet", "Close", clearArea));
  byId("area").classList.remove("above");
  byId("area").hidden = false;
}

function markArea(svg, box) {
  main.querySelector(".measured")?.remove();
  return svg.appendChild(rectangle(box, "measured"));
}

function showArea(svg, page, box, ...about) {
  markArea(svg, box);
  showPanel(...about, ...areaSnippets(page, box));
}

function refusalElement(refusal) {
  const remedy = data.tables_command && " The command reads it as one.";
  const about = make("span", "The area marked in red was not taken for a table.", remedy);
  const [command] = areaSnippets(refusal.page, refusal.box);
  return make("div.refusal", about, evidenceElement({ ...refusal, kind: "table" }), command);
}

const pictureOf = (page) => data.sheets.find((sheet) => sheet.page === page)?.svg;

let lastRefusal = null;
function showRefusal(refusal) {
  lastRefusal = refusal;
  showPanel(refusalElement(refusal));
  return markArea(pictureOf(refusal.page), refusal.box);
}

/** Show the refused table after or before the last one, or the next from the reader's page. */
function stepToRefusal(step) {
  const all = data.refused_tables.filter(({ page }) => pictureOf(page)?.closest(".sheet:not([hidden])"));
  if (!all.length) return toast("No table was refused");
  const isShown = all.includes(lastRefusal) && inView(pictureOf(lastRefusal.page));
  const before = all.filter(({ page }) => page < Number(byId("page").value)).length;
  const at = isShown ? all.indexOf(lastRefusal) + step : before - (step < 0);
  reveal(showRefusal(all.at(at % all.length)), "nearest");
  byId("area").querySelector("button").focus();
}

/** The refused table that the middle of a line of text lies in. */
function refusalAround({ page, box, table }) {
  if (!box || table || !pictureOf(page)) return null;
  const [y, x] = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
  const holds = ([top, left, bottom, right]) => top <= y && y <= bottom && left <= x && x <= right;
  return data.refused_tables.find((refusal) => refusal.page === page && holds(refusal.box));
}

/** Of the boxes under the pointer the smallest, which a larger one may cover. */
function boxAt({ clientX, clientY }) {
  const hit = document.elementsFromPoint(clientX, clientY);
  const boxes = hit.filter((element) => lineOf.has(element) || refusalOf.has(element));
  const area = ({ width, height }) => width.baseVal.value * height.baseVal.value;
  return boxes.sort((first, second) => area(first) - area(second))[0];
}

/** A drag on the picture measures an area, and a click calls `choose` with what it hit. */
function watchPointer(svg, picture, number, choose) {
  const within = (value, most) => Math.round(Math.min(Math.max(value, 0), most));
  const place = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    return { x: within(x, picture.width), y: within(y, picture.height) };
  };
  let drag = null;
  svg.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    drag = { from: place(event), box: boxAt(event), moved: false };
    svg.setPointerCapture(event.pointerId);
  });
  svg.addEventListener("pointermove", (event) => {
    if (!drag) return;
    const [from, to] = [drag.from, place(event)];
    drag.moved ||= Math.hypot(to.x - from.x, to.y - from.y) >= LEAST_DRAG;
    const box = [
      Math.min(from.y, to.y),
      Math.min(from.x, to.x),
      Math.max(from.y, to.y),
      Math.max(from.x, to.x),
    ];
    if (drag.moved) showArea(svg, number, box, make("span", "Top, left, bottom, right"));
  });
  svg.addEventListener("pointerup", () => {
    if (!drag?.box || drag.moved) return;
    if (refusalOf.has(drag.box)) showRefusal(refusalOf.get(drag.box));
    else choose(drag.box);
  });
  svg.addEventListener("lostpointercapture", () => (drag = null));
}

function drawLayerSwitches() {
  // A template's cuts are easier to judge without the parser's own boxes.
  const hasTemplate = data.sheets.some((sheet) => sheet.picture?.split);
  for (const [name, label] of Object.entries(LAYERS)) {
    if (name === "template" && !hasTemplate) continue;
    if (name === "doubts" && !scannedPages.size) continue;
    const box = make("input");
    box.type = "checkbox";
    box.checked = !hasTemplate || name === "template";
    const apply = () => main.classList.toggle(`without-${name}`, !box.checked);
    box.addEventListener("change", apply);
    apply();
    byId("layers").append(make(`label.switch.layer-${name}`, box, label));
  }
  byId("layers-section").hidden = byId("hint").hidden = byId("enlarge").hidden = false;
}
