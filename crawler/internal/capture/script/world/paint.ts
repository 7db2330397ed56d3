// Does for the page what painting a frame would: ends its animations and tells its observers.

import { changes, flushChanges, shadowRoots } from "./changes";
import { deliverIntersections, deliverResizes, observed } from "./observers";
import { page } from "./page";
import { wrap } from "./patch";
import { work } from "./work";

let painted = -1;
let scripted = 0;

export function animations(): Animation[] {
  // Asking each root costs as much as asking the document.
  return [document, ...shadowRoots().slice(0, 100)].flatMap((root) => root.getAnimations());
}

export function finishAnimations(): void {
  for (const animation of animations()) {
    const effect = animation.effect as KeyframeEffect | null;
    const ends = Number.isFinite(effect?.getComputedTiming().endTime);
    if (
      animation.playState !== "running" ||
      !effect ||
      !ends ||
      animation.timeline !== document.timeline ||
      !animation.playbackRate
    )
      continue;
    animation.finish();
    if (page.phase === "stopped") continue;
    work.activity++;
    const init = {
      bubbles: true,
      pseudoElement: effect.pseudoElement ?? "",
      elapsedTime: Number(effect.getComputedTiming().activeDuration) / 1000,
    };
    if (animation instanceof CSSTransition) {
      effect.target?.dispatchEvent(
        new TransitionEvent("transitionend", { ...init, propertyName: animation.transitionProperty }),
      );
    } else if (animation instanceof CSSAnimation) {
      effect.target?.dispatchEvent(
        new AnimationEvent("animationend", { ...init, animationName: animation.animationName }),
      );
    } else {
      animation.dispatchEvent(new AnimationPlaybackEvent("finish"));
    }
  }
}

/** Does nothing unless the page has changed since last time, or `moved` says that it was scrolled or loaded something. */
export function paint(moved = false): void {
  flushChanges();
  const state = changes.count + observed.count + scripted;
  if (state === painted && !moved) return;
  painted = state;
  finishAnimations();
  deliverResizes();
  deliverIntersections();
}

export function installPaint(): void {
  wrap(Element.prototype, "animate", (call) => (scripted++, call()));
  for (const [name, value] of [
    ["hidden", false],
    ["webkitHidden", false],
    ["visibilityState", "visible"],
    ["webkitVisibilityState", "visible"],
  ] as const) {
    Object.defineProperty(Document.prototype, name, { get: () => value, configurable: true });
  }
  wrap(Document.prototype, "hasFocus", () => true);
  // Without it, pages change the document at once.
  Reflect.deleteProperty(Document.prototype, "startViewTransition");
}
