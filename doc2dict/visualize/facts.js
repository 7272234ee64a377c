// The tree view's selected number: what it means, and the cells that say so.

const FACT_FIELDS = { value: "Value", unit: "Unit", end: "Ends", concept: "Concept" };

function sourceElement([id, row, column]) {
  const element = nodeById.get(id)?.element;
  if (!element) return null;
  const part = row === null ? element.querySelector("figcaption div") : cellAt(element, row, column);
  return part?.textContent ? part : element;
}

function clearFact() {
  for (const old of main.querySelectorAll(".chosen, .gives-scale, .gives-period"))
    old.classList.remove("chosen", "gives-scale", "gives-period");
}

/** A link to each place that gave a part of the fact, which is marked in the document too. */
function sourceLinks(places = [], kind) {
  return places
    .map(sourceElement)
    .filter(Boolean)
    .map((element) => {
      element.classList.add(`gives-${kind}`);
      const label = shortened((element.querySelector(".note") ?? element).textContent, 60);
      return button(`button.quiet.gives-${kind}`, label, () => reveal(element, "center"));
    });
}

function factParts(node, cell) {
  const fact = cell && node.facts?.[cell.dataset.place];
  if (!fact) return node.facts ? [make("p.count", "Click a number to see what it means.")] : [];
  cell.classList.add("chosen");
  const length = fact.months === 0 ? "a point in time" : fact.months && counted(fact.months, "month");
  const rows = [
    ...Object.entries(FACT_FIELDS).map(([key, name]) => [name, fact[key]]),
    ["Period", length],
    ["Row", fact.labels?.join(" › ")],
    ["Column", fact.headers?.join(" › ")],
    ["Scale from", ...sourceLinks(fact.scale_from, "scale")],
    ["Period from", ...sourceLinks(fact.period_from, "period")],
  ];
  const known = rows.filter(([, first]) => first);
  const terms = known.flatMap(([name, ...parts]) => [make("dt", name), make("dd", ...parts)]);
  return [make("h3", `What ${cell.textContent} means`), make("dl.fact", ...terms)];
}
