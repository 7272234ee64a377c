// The tree view: the result as a document.

const NODES_IN_CHUNK = 30;

const nodeOf = new Map(); // by element
const nodeById = new Map();

function textElement(node) {
  if (!node.runs) return words(make("p", node.json[node.kind]));
  const runs = node.runs.map(([text, looks, link]) => {
    const run = make(["span", ...looks].join("."), text);
    if (link) markLink(run, link);
    return run;
  });
  return words(fill(make("p"), runs));
}

function headingParts(node) {
  const { title, standardized_title: standardized, class: kind } = node.json;
  const chips = make(
    standardized ? "span.chips.mapped" : "span.chips",
    kind && make("span.chip", kind),
    standardized && make("span.chip.code.words", standardized),
  );
  return [words(make(`h${Math.min(node.depth + 1, 6)}`, title)), " ", chips];
}

function figureElement(node) {
  const { title, preamble, footnotes = [] } = node.json.table;
  const ownTitle = title && title !== node.parent?.json.title; // it may repeat the heading above
  const caption = make(
    "div",
    ownTitle && words(make("p.bold", title)),
    preamble && words(make("p.note", preamble)),
  );
  const copier = button("button", "Copy as CSV", () => copy(node.csv));
  const notes = footnotes.map(([marker, text]) => words(make("p.note", `${marker} ${text}`)));
  return fill(
    make("figure", make("figcaption", caption, copier), tableElement(node.json.table, node.doubtful_cells)),
    notes,
  );
}

function nodeElement(node) {
  let parts;
  if (node.kind === "heading") parts = headingParts(node);
  else if (node.kind === "table") parts = [figureElement(node)];
  else if (node.kind === "image") parts = [pictureElement(node.json.image)];
  else parts = [textElement(node)];
  const element = make(`div.node.${node.kind}`, ...parts);
  if (node.kind === "heading") element.dir = parts[0].matches(":dir(rtl)") ? "rtl" : "ltr";
  if (node.doubtful) element.classList.add("doubtful");
  if (node.furniture) element.classList.add("furniture");
  else nodeById.set(node.id, node);
  if (node.furniture && node.rule) element.append(make("span.chip", node.rule));
  if (node.list_level) {
    element.classList.add("listed");
    element.style.setProperty("--list", Math.min(node.list_level, 6));
  }
  nodeOf.set(element, node);
  return element;
}

/** A guess in pixels, which stands in until the node is laid out. */
function likelyHeight({ kind, json }) {
  if (kind === "table") return 50 + 28 * json.table.data.length;
  return typeof json[kind] === "string" ? 12 + 26 * Math.ceil(json[kind].length / 100) : 48;
}

function drawDocument() {
  const article = byId("document");
  article.append(warningsElement());
  const open = []; // the headings around the node at hand, by depth
  let page = data.pages > 1 ? 0 : 1;
  for (let first = 0; first < data.nodes.length; first += NODES_IN_CHUNK) {
    const chunk = article.appendChild(make("div.chunk"));
    let height = 0;
    for (const node of data.nodes.slice(first, first + NODES_IN_CHUNK)) {
      node.parent = node.furniture ? open.at(-1) : open[node.depth - 1];
      node.element = chunk.appendChild(nodeElement(node));
      if (node.furniture) continue;
      open.length = node.depth;
      if (node.kind === "heading") open.push(node);
      if (node.json.page > page) node.element.dataset.page = page = node.json.page;
      height += likelyHeight(node);
    }
    chunk.style.setProperty("--height", `${height}px`);
  }
  if (!data.nodes.length) article.append(make("p.empty", "The document has no text."));
}

// Following the scroll

function pathTo(node) {
  const path = [];
  for (let step = node.kind === "heading" ? node : node.parent; step; step = step.parent)
    path.push(step);
  return path.reverse();
}

let followed;
function follow(node) {
  const path = node ? pathTo(node) : [];
  if (followed === (path.at(-1) ?? null)) return;
  followed = path.at(-1) ?? null;
  outline.follow(path);
  const top = button("button.quiet", "Document", () => main.scrollTo(0, 0));
  const crumbs = path.map((heading) =>
    button("button.quiet", heading.json.title, () => goTo(heading)),
  );
  byId("breadcrumb").replaceChildren(top, ...crumbs.flatMap((crumb) => ["›", crumb]));
}

const isShown = (element) => byId("furniture").checked || !nodeOf.get(element).furniture;

function followScroll() {
  const chunk = atTop(main.querySelectorAll(".chunk"));
  const node = chunk && nodeOf.get(atTop([...chunk.children].filter(isShown)));
  follow(node);
  showPage(node?.json.page);
}

function goTo(heading) {
  showMenu(false);
  select(heading.element);
  reveal(heading.element, "start");
  main.focus({ preventScroll: true, focusVisible: false }); // so that the keys scroll the text
}

const treeView = {
  all: () => [...nodeOf.keys()],
  items: () => treeView.all().filter(isShown),
  select,
  inspect: enterInspector,
  onKey: stepToNumber,
  search: () => search.show(treeView.items(), searchPattern()),
  goToPage(number) {
    const items = treeView.items();
    const first = items.find((item) => nodeOf.get(item).json.page >= number) ?? items.at(-1);
    if (first) reveal(first, "start");
    return first;
  },
};

drawDocument();
const outline = new Outline(
  data.nodes.filter((node) => node.kind === "heading"),
  goTo,
);
const howMany = (kind) => data.nodes.filter((node) => node.kind === kind && !node.furniture).length;
start(treeView, [counted(howMany("heading"), "heading"), counted(howMany("table"), "table")]);
followScroll();
main.addEventListener("scroll", followScroll);
main.addEventListener("click", (event) => {
  const element = event.target.closest(".node");
  if (!element || !getSelection().isCollapsed) return; // dragging over text is for copying it
  select(element, event.target.closest("td, th"));
  element.focus({ preventScroll: true });
});
byId("ask").addEventListener("click", enterInspector);
byId("furniture-count").textContent = data.nodes.filter((node) => node.furniture).length;
byId("furniture").addEventListener("change", (event) => {
  document.body.classList.toggle("with-furniture", event.target.checked);
  treeView.search();
});
