/** When what has the focus is removed or disabled, hands it to the nearest thing around it, so the keyboard keeps its place. */
export function keepFocus() {
  let trail: HTMLElement[] = [];
  addEventListener("focusin", (event) => (trail = event.composedPath().filter((node) => node instanceof HTMLElement)));
  // Focus that goes into a frame is no event here.
  addEventListener(
    "blur",
    () => document.activeElement instanceof HTMLIFrameElement && (trail = [document.activeElement]),
  );

  function rescue() {
    const [last] = trail;
    const isUsable = (element: HTMLElement) => element.isConnected && !element.matches(":disabled");
    if (!last || isUsable(last) || ![document.body, last].includes(document.activeElement as HTMLElement)) return;
    const around = trail.find(isUsable);
    const main = document.querySelector("main");
    const home =
      around && !around.contains(main) ? around : (main?.querySelector<HTMLElement>("iframe:not(.leaving)") ?? main);
    if (home && home.tabIndex < 0) [home.tabIndex, home.style.outline] = [-1, "none"];
    home?.focus({ preventScroll: true });
  }

  // It waits a turn, since a screen or a dialog may be about to place the focus itself.
  const changes = new MutationObserver(() => setTimeout(rescue));
  changes.observe(document.body, { childList: true, subtree: true, attributeFilter: ["disabled"] });
}
