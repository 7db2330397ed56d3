((wanted) => {
  // Gives the element that a click on a text would hit, or null if a person could not read that text.
  const texts = [];
  const collect = (node) => {
    if (node instanceof Text && node.data.includes(wanted)) texts.push(node);
    for (const child of [...node.childNodes, ...(node.shadowRoot?.childNodes ?? [])]) collect(child);
  };
  collect(document.body);
  for (const animation of document.getAnimations()) animation.cancel();
  for (const text of texts) {
    const holder = text.parentElement;
    if (!holder?.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    holder.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    // Nobody can scroll a box that hides its overflow.
    for (let box = holder; box; box = box.parentElement) {
      const style = getComputedStyle(box);
      if (style.overflowX === "hidden") box.scrollLeft = 0;
      if (style.overflowY === "hidden") box.scrollTop = 0;
    }
    const range = new Range();
    range.setStart(text, text.data.indexOf(wanted));
    range.setEnd(text, range.startOffset + wanted.length);
    const [box] = range.getClientRects();
    const hit = box && text.getRootNode().elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    if (hit && holder.contains(hit)) return hit;
  }
  return null;
});
