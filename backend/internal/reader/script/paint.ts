import type { View } from "./frames";

/** Later layers lie over earlier ones. */
const colours = {
  "sitekeep-highlight": "#b9ecc9",
  "sitekeep-note": "#bfe0ff",
  "sitekeep-term": "#ffe98a",
  "sitekeep-match": "#ffe14d",
  "sitekeep-current": "#ff9632",
};

export type Layer = keyof typeof colours;

const erasers = new Map<Layer, (() => void)[]>();
const styled = new WeakSet<Node>();

/** Replaces one layer of marks. The page's own nodes are never split or moved. */
export function paint(layer: Layer, ranges: Range[]): void {
  for (const erase of erasers.get(layer) ?? []) erase();
  const byView = new Map<View, Range[]>();
  for (const range of ranges) {
    const view = range.startContainer.ownerDocument?.defaultView;
    if (view)
      byView
        .set(view, byView.get(view) ?? [])
        .get(view)
        ?.push(range);
  }
  erasers.set(
    layer,
    [...byView].map(([view, own]) => (typeof view.Highlight === "function" ? highlight : overlay)(view, layer, own)),
  );
}

function highlight(view: View, layer: Layer, ranges: Range[]): () => void {
  for (const root of new Set(ranges.map((range) => range.startContainer.getRootNode()))) {
    if (styled.has(root)) continue;
    styled.add(root);
    const style = view.document.createElement("style");
    style.textContent = Object.entries(colours)
      .map(([name, colour]) => `::highlight(${name}){background-color:${colour};color:#000}`)
      .join("");
    (root === view.document ? view.document.documentElement : root).appendChild(style);
  }
  const marks = new view.Highlight(...ranges);
  marks.priority = Object.keys(colours).indexOf(layer);
  view.CSS.highlights.set(layer, marks);
  return () => {
    marks.clear(); // WebKit repaints for this, but not for the deletion
    view.CSS.highlights.delete(layer);
  };
}

/** For engines without the CSS Highlight API: translucent boxes over the matches in view. */
function overlay(view: View, layer: Layer, ranges: Range[]): () => void {
  const page = view.document;
  const sheet = page.documentElement.appendChild(page.createElement(layer));
  const draw = (): void => {
    const zoom = Number(page.documentElement.style.getPropertyValue("zoom")) || 1;
    const boxes = ranges.slice(0, 2000).flatMap((range) => [...range.getClientRects()]);
    sheet.replaceChildren(
      ...boxes
        .filter((box) => box.bottom > 0 && box.top < view.innerHeight)
        .map((box) => {
          const mark = page.createElement("sitekeep-mark");
          mark.style.cssText = `position:fixed;z-index:2147483647;pointer-events:none;opacity:.45;background:${colours[layer]}`;
          for (const side of ["left", "top", "width", "height"] as const)
            mark.style[side] = `${String(box[side] / zoom)}px`;
          return mark;
        }),
    );
  };
  const stop = new view.AbortController();
  for (const type of ["scroll", "resize"])
    view.addEventListener(type, draw, { capture: true, passive: true, signal: stop.signal });
  draw();
  return () => {
    stop.abort();
    sheet.remove();
  };
}
