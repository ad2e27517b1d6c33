// Whatever on the page is cut off, overlaps, is too small to tap, or is one button too many.
() => {
  const found = [];
  const top = document.querySelector("dialog[open]") ?? document.body;
  const main = document.querySelector("main");
  const label = (node) => `"${(node.getAttribute?.("aria-label") ?? node.textContent).trim().slice(0, 30)}"`;
  const isSeen = (element) => element.checkVisibility() && !element.closest(".unseen, .passing, .reaction");

  const things = [];
  const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    const element = node.parentElement;
    if (!node.data.trim() || !isSeen(element) || element.closest("svg")) continue;
    const range = document.createRange();
    range.selectNode(node);
    // A long name ends in an ellipsis, and an old line of the log scrolls away.
    const boxes = element.matches(".name") ? [element.getBoundingClientRect()] : range.getClientRects();
    if (parseFloat(getComputedStyle(element).fontSize) < 12) found.push(`${label(node)} is too small to read`);
    const lines = new Set([...boxes].map((box) => Math.round(box.top)));
    if (/^\w{1,9}$/.test(node.data) && lines.size > 1) found.push(`${label(node)} is broken in two`);
    for (const box of boxes) things.push({ node, element, box });
  }
  for (const element of top.querySelectorAll("svg.card, .avatar, .plot")) {
    if (isSeen(element)) things.push({ node: element, element, box: element.getBoundingClientRect() });
  }

  for (const { node, element, box } of things) {
    const holder = element.closest("button, .row, .place, .box, .zone, header").getBoundingClientRect();
    const spills = box.left < holder.left - 1 || box.right > holder.right + 1;
    if (box.left < 0 || box.right > innerWidth || (spills && !element.closest(".fan")))
      found.push(`${label(node)} is cut off`);
    if (!main.contains(element) && (box.top < -2 || box.bottom > innerHeight))
      found.push(`${label(node)} is off the page`);
  }

  const overlap = (a, b, slack) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;
  // What scrolls passes under what does not. Cards in a fan, a stack or a large hand lie on one another by design.
  const scrolls = main.scrollHeight > main.clientHeight + 1;
  const scrolling = (element) => element.closest(".frame:not(.felt) .zone-prompt") ?? element.closest("main");
  // The button that shows a hand floats over the piles, away from the last tap.
  const layer = (element) => element.closest("#apart") ?? (scrolls ? scrolling(element) : null);
  const heap = (element) => element.closest(".fan, .stack ul, .hand ul, .plot");
  things.forEach((one, index) => {
    for (const other of things.slice(index + 1)) {
      const isMeant = heap(one.element) && heap(one.element) === heap(other.element);
      if (!isMeant && layer(one.element) === layer(other.element) && overlap(one.box, other.box, 4)) {
        found.push(`${label(one.node)} overlaps ${label(other.node)}`);
      }
    }
  });

  const targets = [...top.querySelectorAll("button, input")].filter(isSeen);
  for (const target of targets) {
    const { width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) < 43.9) found.push(`${label(target)} is ${width} by ${height}`);
  }
  // With two decks a hand may hold a card twice.
  const named = targets.filter((each) => each.matches("button:not(.held)"));
  const names = named.map((each) => each.getAttribute("aria-label") ?? each.textContent);
  for (const name of new Set(names.filter((name, index) => names.indexOf(name) !== index)))
    found.push(`two are "${name}"`);
  const actions = top.querySelectorAll("#actions button:not([aria-haspopup], .reactions *), header > button");
  if (actions.length > 6) found.push(`${actions.length} buttons are in view`);
  if (top.querySelectorAll("button.main").length > 1) found.push("two buttons stand out");
  const isAtATable = top === document.body && document.querySelector(".felt [data-slot=prompt]");
  const hidden = main.scrollHeight - main.clientHeight;
  if (isAtATable && hidden > 2) found.push(`the table needs ${hidden} pixels of scrolling`);
  if (document.documentElement.scrollWidth > innerWidth) found.push("the page scrolls sideways");
  return [...new Set(found)];
};
