// The tree view's inspector: why the selected node is what it is, and how to reach or change it.

const KINDS = {
  heading: "Heading",
  text: "Text",
  textsmall: "Small text",
  table: "Table",
  image: "Image",
};
const inspector = byId("inspector");
const narrow = matchMedia("(max-width: 860px)"); // where it would hide too much of the text

/** Indented JSON, with each row of a table on one line. */
function formatted(value, indent = "") {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const list = Array.isArray(value);
  if (list && value.every((item) => typeof item !== "object")) {
    return `[${value.map((item) => JSON.stringify(item)).join(", ")}]`;
  }
  const lines = Object.entries(value).map(
    ([key, item]) => `${indent}  ${list ? "" : `"${key}": `}${formatted(item, `${indent}  `)}`,
  );
  return `${list ? "[" : "{"}\n${lines.join(",\n")}\n${indent}${list ? "]" : "}"}`;
}

function reasons(node) {
  const evidence = evidenceElement(node);
  if (node.kind !== "heading")
    return node.rule ? [make("h3", "Why it is here"), reason(node.rule), evidence] : [];
  if (!node.rule) {
    const advice =
      "The saved file does not say. Save it with --detail, or view the document itself.";
    return [make("h3", "Why it is a heading"), make("p.reason", advice)];
  }
  const level = node.level_rule
    ? [make("h3", `Why it is at level ${node.depth + 1}`), reason(node.level_rule)]
    : [];
  return [make("h3", "Why it is a heading"), reason(node.rule), evidence, ...level];
}

/** The sections that an item points to, or the item that points to this section. */
function pointerParts(node) {
  const leads = (from, to) => from.pieces?.includes(to.id);
  const headings = node.kind === "heading" ? outline.headings : [];
  return Object.entries({
    "It points to": headings.filter((other) => leads(node, other)),
    "It is pointed to by": headings.filter((other) => leads(other, node)),
  }).flatMap(([title, others]) => {
    const links = others.map((other) => button("button.quiet", other.json.title, () => goTo(other)));
    return links.length ? [make("h3", title), fill(make("div.pointers"), links)] : [];
  });
}

function inspect(node, cell) {
  const label = node.furniture ? "Furniture" : `${KINDS[node.kind]} ${node.id}`;
  const close = button("button.quiet", "Close", () => select(null));
  const parts = [
    make("div.caption", make("h2", `${label} · page ${node.json.page}`), close),
    ...factParts(node, cell),
    ...reasons(node),
    doubtElement(node),
    ...pointerParts(node),
  ];
  if (!node.furniture) {
    const call = node.kind === "heading" ? node.call : (node.parent?.call ?? "doc") + node.call;
    parts.push(make("h3", "Reach it in Python"), snippet(data.parse_call + call, "call"));
  }
  parts.push(make("h3", "Change it"), adviceElement(node));
  const omitted = node.kind === "heading" && make("span.count", " without its contents");
  parts.push(make("h3", "JSON", omitted), snippet(formatted(node.json), "json"));
  inspector.replaceChildren(...parts.filter(Boolean));
}

/** The inspector narrows the text as it opens, so hold an element where it was on the screen. */
function showInspector(open, held) {
  const top = held?.getBoundingClientRect().top;
  const wasInView = held && inView(held);
  inspector.hidden = !open;
  byId("ask").hidden = open || !selectedItem();
  if (!held) return;
  main.scrollTop += held.getBoundingClientRect().top - top;
  // Below the text, the inspector may have taken the very place that was clicked.
  if (open && wasInView && (held.matches("td, th") || !inView(held))) reveal(held, "nearest");
}

function select(element, cell) {
  if (inspector.contains(document.activeElement)) main.focus({ preventScroll: true });
  const held = cell ?? element ?? selectedItem();
  markSelected(element);
  clearFact();
  if (element) inspect(nodeOf.get(element), cell);
  showInspector(Boolean(element) && !(narrow.matches && inspector.hidden), held);
}

function enterInspector() {
  showInspector(true, main.querySelector(".chosen") ?? selectedItem());
  inspector.focus({ preventScroll: true });
}
