// Why a line is what it is, and the mapping that would change that.

function reason(rule) {
  const known = Object.hasOwn(data.explanations, rule);
  return make("p.reason", make("code", rule), known && ` — ${data.explanations[rule]}`);
}

const QUESTIONS = {
  headings: "it is a heading",
  tables: "it is a table",
  site: "it is content, and not the site's menus or the like",
};
const JOINS = {
  cut_paragraph: "join_paragraphs",
  cut_table: "join_tables",
  stranded_row: "join_tables",
  table_units: "attach_captions",
  table_footnote: "attach_captions",
};

/** How a candidate was weighed. Its score is the log of its odds. */
function evidenceElement({ evidence, rule, kind }) {
  if (!evidence) return "";
  // Saved JSON does not name the question.
  const likely = rule?.startsWith("site_") ? "site" : kind === "table" ? "tables" : "headings";
  const question = QUESTIONS[evidence.question ?? likely];
  const percent = Math.round(100 / (1 + Math.exp(-evidence.score)));
  const chance = percent > 99 ? "Over 99%" : percent < 1 ? "Under 1%" : `${percent}%`;
  const listed = (side) => evidence[side].map((words) => make(`li.${side}`, words));
  return make(
    "div.evidence",
    make("p", `${chance} chance that ${question}, by these signs alone (score ${evidence.score}):`),
    make("ul", ...listed("for"), ...listed("against")),
  );
}

/** Why no mapping is offered for a line or a node. */
function whyNoAdvice({ attached, furniture, role, kind = role, rule }) {
  if (data.is_saved) return "A mapping applies to the original document. View that to get one.";
  if (rule === "introduction" || rule === "submission_document")
    return "This heading is not printed in the document, so no correction can name it.";
  if (attached) return "Corrections apply to the main document only, not to exhibits or other files.";
  if (Object.hasOwn(JOINS, rule))
    return `It was joined to a neighbour, so no correction can name it. To stop all such joins, set ${JOINS[rule]} = false in a mapping's options.`;
  if (role === "joined") return "It was joined to the line above. Select that line to change both.";
  if (furniture) return "In a file of several documents, the lines view offers the mapping.";
  if (rule === "after_run_in") return "It shares a line with the heading above. Select that.";
  if (kind === "table" || kind === "image") return "Corrections apply to lines of text only.";
  return "It has no short opening that could be a title.";
}

/** A button for each change, and for the one that is chosen a whole mapping to paste. */
function adviceElement(item) {
  const advice = item.advice;
  if (!advice || !Object.keys(advice).length)
    return make("p.count.no-advice", `No mapping is offered. ${whyNoAdvice(item)}`);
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
