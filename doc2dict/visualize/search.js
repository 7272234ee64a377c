// Finding and marking words in either view.

const MOST_HIGHLIGHTED = 1000; // matches; the ranges of more would make typing slow
const ALIKE = ["'‘’‚ʼ", '"“”„', "-‐‑‒–—−"]; // a typed sign finds its typeset forms

/** The pattern for what is in the search box, or null. */
function searchPattern() {
  const query = byId("search").value.trim();
  const source = [...query.replace(/\s+/g, " ")].map((character) => {
    const alike = ALIKE.find((signs) => signs.includes(character));
    if (alike) return `[${alike}]`;
    return character === " " ? "\\s+" : character.replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
  });
  return query ? new RegExp(source.join(""), "gi") : null;
}

const searchable = new WeakMap(); // an item's holders of words, each with its text

/** Each match in an item, as its holder and where it starts and ends in that. */
function matchesIn(item, pattern) {
  if (!searchable.has(item)) {
    const holders = [...item.querySelectorAll(".words, th, td")];
    const own = holders.filter((holder) => !holder.closest(".details"));
    searchable.set(
      item,
      own.map((holder) => [holder, holder.textContent]),
    );
  }
  return searchable.get(item).flatMap(([holder, text]) =>
    text.search(pattern) < 0
      ? []
      : [...text.matchAll(pattern)].map(({ index, 0: words }) => {
          return { item, holder, start: index, end: index + words.length };
        }),
  );
}

function rangeOf({ holder, start, end }) {
  const walker = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
  let node = walker.nextNode();
  let passed = 0;
  const place = (offset) => {
    for (; offset > passed + node.length; node = walker.nextNode()) passed += node.length;
    return [node, offset - passed];
  };
  const range = new Range();
  range.setStart(...place(start));
  range.setEnd(...place(end));
  return range;
}

/** Scroll each box around a match, the innermost first, until the match is in its middle. */
function revealMatch(match) {
  const range = rangeOf(match);
  settle(() => {
    match.holder.scrollIntoView({ block: "nearest", inline: "nearest" });
    for (const box of [match.holder.closest(".scroller"), main].filter(Boolean)) {
      const [own, frame] = [range.getBoundingClientRect(), box.getBoundingClientRect()];
      const middle = (rect, side, size) => rect[side] + rect[size] / 2;
      box.scrollBy(
        middle(own, "left", "width") - middle(frame, "left", "width"),
        middle(own, "top", "height") - middle(frame, "top", "height"),
      );
    }
  });
}

const search = {
  matches: [],
  position: -1,

  /** Take the matches of `pattern` in these items. It is null when nothing is sought. */
  show(items, pattern) {
    this.matches = pattern ? items.flatMap((item) => matchesIn(item, pattern)) : [];
    this.position = -1;
    this.highlight();
    byId("found").value = pattern ? `${this.matches.length.toLocaleString("en")} found` : "";
    byId("previous").disabled = byId("next").disabled = !this.matches.length;
  },

  highlight() {
    const from = Math.max(this.position - MOST_HIGHLIGHTED / 2, 0);
    const near = this.matches.slice(from, from + MOST_HIGHLIGHTED);
    const current = this.position < 0 ? [] : [rangeOf(this.matches[this.position])];
    CSS.highlights.set("found", new Highlight(...near.map(rangeOf)));
    CSS.highlights.set("current", new Highlight(...current));
  },

  /** Move on by `step` matches from the last, or from `here` if the reader has left that. */
  step(step, here) {
    const count = this.matches.length;
    if (!count) return null;
    let position = this.position + step;
    if (this.position < 0 || !inView(this.matches[this.position].item)) {
      const ahead = this.matches.findIndex(({ item }) => !precedes(item, here));
      position = (ahead < 0 ? count : ahead) - (step < 0);
    }
    this.position = (position + count) % count;
    this.highlight();
    byId("found").value = `${this.position + 1} of ${count.toLocaleString("en")}`;
    return this.matches[this.position];
  },
};
