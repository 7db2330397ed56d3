// What starts open can be closed.

import { hasContent, holds, lineage } from "../dom";
import { overdue } from "../world/page";
import { isLink, kindOf, targetsOf } from "./controls";
import { isHeading, isSafeToPress, press } from "./press";
import { selectIn, withholding, type Area, type Probe } from "./probe";
import type { Difference } from "./sight";
import { looksOfControl, type Look } from "./views";

/** What closing the first control of a kind showed, by which the others need no press. */
export interface Closing {
  /** How many levels above the control the part lies that the panel follows. */
  level: number;
  looks: Look[];
}

const mostFailures = 2;

const panelAt = (control: HTMLElement, level: number): HTMLElement | null =>
  (lineage(control, level + 1)[level]?.nextElementSibling as HTMLElement | null) ?? null;

function add(probe: Probe, control: HTMLElement, hides: HTMLElement[], looks: Look[], { resolve }: Area): void {
  probe.working.add(control);
  probe.found.plans.push({ views: [{ control, hovers: false, panels: [], hides, looks }], resolve });
}

/** Records a control that stands before an open panel, as one of its kind did that closed it. */
export function closeLikeOthers(probe: Probe, control: HTMLElement, area: Area): boolean {
  const model = probe.closings.get(kindOf(control));
  const panel = model && panelAt(control, model.level);
  if (!panel || !probe.sight.shows(panel) || !hasContent(panel)) return false;
  const own = looksOfControl(control);
  const looks = own.map((look, i) => ({ ...look, styles: model.looks[i]?.styles ?? {} }));
  add(probe, control, [panel], own.length === model.looks.length ? looks : [], area);
  return true;
}

/** Records a press that only put the control's own panel away, which is then opened again. */
export async function keepClosing(probe: Probe, control: HTMLElement, seen: Difference, area: Area): Promise<boolean> {
  const level = [0, 1, 2].find((up) => seen.concealed.some((gone) => gone === panelAt(control, up)));
  const own = [...targetsOf(control), (level === undefined ? null : panelAt(control, level)) ?? []].flat();
  const hides = seen.concealed.filter(
    (gone) =>
      hasContent(gone) && !holds(gone, control) && own.some((panel) => holds(panel, gone) || holds(gone, panel)),
  );
  if (!hides.length || seen.revealed.some(hasContent) || !probe.sight.shows(control)) return false;
  const looks = looksOfControl(control);
  await probe.observe(press, control);
  if (level !== undefined) probe.closings.set(kindOf(control), { level, looks });
  add(probe, control, hides, looks, area);
  return true;
}

/** Tries the controls whose markup says that they are open. */
export async function tryClosing(probe: Probe, area: Area): Promise<void> {
  const declared = "[aria-expanded=true]:is(a,button,[role=button],[role=tab]:not([aria-selected]))";
  const controls = selectIn(area, declared).filter(
    (control) =>
      probe.isFree(control) &&
      probe.sight.shows(control) &&
      !control.closest("summary,label,[aria-haspopup]") &&
      (!isLink(control) || control.matches("[role=button]")) &&
      (isSafeToPress(control) || isHeading(control)),
  );
  for (const control of controls) {
    const kind = `closing ${kindOf(control)}`;
    if (overdue() || probe.failures.of(kind) >= mostFailures || !control.isConnected) continue;
    probe.tried.add(control);
    if (closeLikeOthers(probe, control, area)) continue;
    await withholding(true, async () => {
      const seen = await probe.observe(press, control);
      const closed = await keepClosing(probe, control, seen, area);
      if (!closed && seen.concealed.length) await probe.observe(press, control);
      probe.failures.note(kind, closed);
    });
  }
}
