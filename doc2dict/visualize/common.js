// What both views share. A document's strings reach the page only as text nodes and as the
// values of harmless properties, never as markup.

const LONGEST_AMOUNT = 24; // characters
const LONGEST_UNBROKEN = 12; // characters; a date should not wrap at its hyphens

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const main = byId("main");

/** Make an element. `kind` is a tag with classes, such as "p.note"; strings become text. */
function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  element.append(...children.filter(Boolean));
  return element;
}

/** Append any number of children, which spreading them as arguments cannot. */
function fill(element, children) {
  for (const child of children) element.append(child);
  return element;
}

/** Mark an element as holding the document's words, which search looks through. */
function words(element) {
  element.classList.add("words");
  element.dir = "auto";
  return element;
}

function button(kind, label, action) {
  const element = make(kind, label);
  element.addEventListener("click", (event) => {
    event.stopPropagation();
    action();
  });
  return element;
}

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const shortened = (text, most) => (text.length > most ? `${text.slice(0, most)}…` : text);

let toastTimer;
function toast(message) {
  byId("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 1600);
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied");
  } catch {
    toast("The browser does not allow copying here");
  }
}

function snippet(text, name) {
  const copier = button("button.quiet", "Copy", () => copy(text));
  return make(`div.snippet.${name}`, make("pre", text), copier);
}

function markLink(element, target) {
  element.classList.add("link");
  element.title = target;
}

/** A picture is named and never fetched. */
function pictureElement({ src, alt }) {
  const name = src && make("code", shortened(src, 80));
  return words(make("div.picture", alt ? `Image: ${alt}` : "Image", name));
}

/** The columns in which most cells are figures, which read best aligned to the right. */
function amountColumns(rows) {
  const balance = [];
  for (const row of rows) {
    row.forEach((text, column) => {
      const figure = text.length <= LONGEST_AMOUNT && !/\p{L}{2}/u.test(text);
      if (text) balance[column] = (balance[column] ?? 0) + (figure ? 1 : -1);
    });
  }
  return balance.map((figures, column) => column > 0 && figures > 0);
}

/** The cell that covers a place of the table within an element. */
function cellAt(element, row, column) {
  const cells = [...(element.querySelector("table")?.rows[row]?.cells ?? [])];
  return cells.findLast((cell) => cell.dataset.place.split(",")[1] <= column);
}

function tableElement({ data: rows, header_rows: headerRows, spans = [] }, doubtful = []) {
  const merged = rows.map(() => []); // a merged cell's size at its corner, and null elsewhere in it
  for (const [top, left, height, width] of spans) {
    for (const row of merged.slice(top, top + height)) {
      for (let column = left; column < left + width; column++) row[column] = null;
    }
    merged[top][left] = [height, width];
  }
  const amounts = amountColumns(rows.slice(headerRows));
  const body = make("tbody"); // one group, since a cell may span from the header into the body
  rows.forEach((row, top) => {
    const line = body.appendChild(document.createElement("tr"));
    row.forEach((text, left) => {
      const size = merged[top][left];
      if (size === null) return;
      const cell = line.appendChild(document.createElement(top < headerRows ? "th" : "td"));
      cell.textContent = text;
      cell.dataset.place = `${top},${left}`;
      if (!left && text.length > LONGEST_UNBROKEN && !(size?.[1] > 1)) cell.className = "label";
      if (size?.[0] > 1) cell.rowSpan = size[0];
      if (size?.[1] > 1) cell.colSpan = size[1];
      else if (amounts[left] && (top < headerRows || text.length <= LONGEST_AMOUNT))
        cell.className = "amount";
      else if (text.length <= LONGEST_UNBROKEN) cell.className = "brief";
    });
  });
  const element = make("div.scroller", make("table", body));
  for (const place of doubtful) cellAt(element, ...place)?.classList.add("doubtful");
  return element;
}

function warningsElement() {
  if (!data.warnings.length) return "";
  const items = data.warnings.map(({ code, message, page }) =>
    make("li", make("code", code), ` ${message}`, page && make("span.count", ` · page ${page}`)),
  );
  const summary = make("summary", counted(items.length, "warning"));
  const element = make("details.warnings", summary, fill(make("ul"), items));
  element.open = true;
  return element;
}
