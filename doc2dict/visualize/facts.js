// The tree view's selected number: what it means, and the cells that say so.

const FACT_FIELDS = {
  value: "Value",
  unit: "Unit",
  end: "Ends",
  standardized_label: "Standard line",
  concept: "XBRL concept",
};
const MARKS = ["chosen", "gives-scale", "gives-period", "gives-check"];
const STEPS = { ArrowRight: [0, 1], ArrowLeft: [0, -1], ArrowDown: [1, 0], ArrowUp: [-1, 0] };

function sourceElement([id, row, column]) {
  const element = nodeById.get(id)?.element;
  if (!element) return null;
  const part = row === null ? element.querySelector("figcaption div") : cellAt(element, row, column);
  return part?.textContent ? part : element;
}

function clearFact() {
  for (const old of main.querySelectorAll(MARKS.map((mark) => `.${mark}`).join()))
    old.classList.remove(...MARKS);
}

/** A link to each place that gave a part of the fact, which is marked in the document too. */
function sourceLinks(places = [], kind) {
  return places.flatMap((place) => {
    const element = sourceElement(place);
    if (!element) return [];
    element.classList.add(`gives-${kind}`);
    let label = shortened((element.querySelector(".note") ?? element).textContent, 60);
    if (kind === "check") {
      const { element: table, json } = nodeById.get(place[0]);
      const row = shortened(json.table?.data[place[1]]?.[0] ?? "", 40);
      const where = table.matches(".selected") ? "same table" : `page ${json.page}`;
      label = `${label} (${[row, where].filter(Boolean).join(", ")})`;
    }
    return button(`button.quiet.gives-${kind}`, label, () => reveal(element, "center"));
  });
}

/** Step among a selected table's numbers with the arrow keys. Tell whether the key did that. */
function stepToNumber({ key, target }) {
  const facts = nodeOf.get(target)?.facts;
  if (!facts || !Object.hasOwn(STEPS, key)) return false;
  const [down, right] = STEPS[key];
  const cells = [...target.querySelectorAll("td, th")].filter((cell) => cell.dataset.place in facts);
  const chosen = target.querySelector(".chosen");
  if (down && !chosen) return false; // these go on to the next node
  const column = (cell) => cell.dataset.place.split(",")[1];
  const path = down ? cells.filter((cell) => column(cell) === column(chosen)) : cells;
  const next = chosen ? path[path.indexOf(chosen) + down + right] : (cells.find(inView) ?? cells[0]);
  if (!next) return !down;
  select(target, next);
  reveal(next, "nearest");
  return true;
}

function factParts(node, cell) {
  const fact = cell && node.facts?.[cell.dataset.place];
  if (!fact) return node.facts ? [make("p.count", "Click a number, or press →, to see what it means.")] : [];
  cell.classList.add("chosen");
  const length = fact.months === 0 ? "a point in time" : fact.months && counted(fact.months, "month");
  const tag = fact.concept && "its Inline XBRL tag";
  const rows = [
    ...Object.entries(FACT_FIELDS).map(([key, name]) => [name, fact[key]]),
    ["Period", length],
    ["Row", fact.labels?.join(" › ")],
    ["Column", fact.headers?.join(" › ")],
    ["Dimensions", fact.dimensions?.map((pair) => pair.join(" = ")).join(", ")],
    ["Scale from", ...(tag ? [tag] : sourceLinks(fact.scale_from, "scale"))],
    ["Period from", ...(tag ? [tag] : sourceLinks(fact.period_from, "period"))],
    ["Confirmed by", ...sourceLinks(fact.confirmed_by, "check")],
  ];
  const known = rows.filter(([, first]) => first);
  const terms = known.flatMap(([name, ...parts]) => [make("dt", name), make("dd", ...parts)]);
  return [make("h3", `What ${cell.textContent} means`), make("dl.fact", ...terms)];
}
