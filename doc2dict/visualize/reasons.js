// Why a line is what it is, and the mapping that would change that.

function reason(rule) {
  const known = Object.hasOwn(data.explanations, rule);
  return make("p.reason", make("code", rule), known && ` — ${data.explanations[rule]}`);
}

/** How a candidate was weighed. Its score is the log of its odds. */
function evidenceElement(evidence) {
  if (!evidence) return "";
  const chance = Math.round(100 / (1 + Math.exp(-evidence.score)));
  const listed = (side) => evidence[side].map((words) => make(`li.${side}`, words));
  return make(
    "div.evidence",
    make("p", `Weighed as a candidate: score ${evidence.score}, or ${chance}%`),
    make("ul", ...listed("for"), ...listed("against")),
  );
}

/** A button for each change, and for the one that is chosen a whole mapping to paste. */
function adviceElement(advice) {
  if (!advice || !Object.keys(advice).length) return "";
  const holder = make("div");
  const choose = (label) => {
    for (const other of buttons) other.ariaPressed = other.textContent === label;
    holder.replaceChildren(snippet((data.mapping_so_far + advice[label]).trim(), "suggestion"));
  };
  const buttons = Object.keys(advice).map((label) => button("button", label, () => choose(label)));
  choose(Object.keys(advice)[0]);
  const use = make("p.count", "Save this as mine.toml, and pass --mapping mine.toml.");
  return make("div.advice", make("div.choices", ...buttons), holder, use);
}

const doubtElement = (item) =>
  (item.doubtful || item.doubtful_cells) &&
  make("p.reason", "OCR was unsure of a word in what is underlined in red. Check it on the page.");
