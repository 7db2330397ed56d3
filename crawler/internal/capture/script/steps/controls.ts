// Makes what scripts opened and turned usable without them. The controls are tried on the running page. The copy is then
// built from the page as it stood before, by adding what each revealed, and is checked against how it looked.

import { holds, labelOf } from "../dom";
import { belongsTo, buildCarousel, findCarousels, type Carousel } from "../usable/carousels";
import { hasPointerScripts } from "../usable/controls";
import { explore } from "../usable/explore";
import { addJumpLinks, fillDetails, findJumpMenus, hasFieldScripts } from "../usable/fields";
import { Landmarks } from "../usable/landmarks";
import { unlinkSearchButtons, writtenLinks } from "../usable/links";
import { explorePhone, fitWidth, phoneKey } from "../usable/phone";
import { Probe, type Addition, type Findings } from "../usable/probe";
import { Sight, survey } from "../usable/sight";
import { Snapshot } from "../usable/snapshot";
import { buildSwitches } from "../usable/switches";
import { freeDetails, showUnopened } from "../usable/unopened";
import type { Plan } from "../usable/views";
import { dropRules, writeRules } from "../usable/wiring";
import { notes } from "../world/notes";
import { isTop, page, warn } from "../world/page";
import { finishAnimations } from "../world/paint";
import { setWidth } from "../world/window";

/** How many kinds of addition are left out one by one, before all are. */
const mostRetries = 4;

class Rework {
  readonly carousels: Carousel[];
  readonly wide: Probe;
  phone?: Probe;
  readonly phoneKey?: string;
  private unpressed?: { snapshot: Snapshot; landmarks: Landmarks };

  constructor(private readonly sight: Sight) {
    this.carousels = findCarousels(sight);
    this.phoneKey = isTop ? phoneKey(sight) : undefined;
    const inCarousel = (element: HTMLElement) => this.carousels.some((carousel) => belongsTo(carousel, element));
    this.wide = new Probe(sight, () => this.remember().snapshot, explore, inCarousel);
  }

  private readonly mayMove = (element: HTMLElement): boolean =>
    this.carousels.some(({ track }) => holds(track, element));

  private remember(): { snapshot: Snapshot; landmarks: Landmarks } {
    return (this.unpressed ??= {
      snapshot: new Snapshot([document.documentElement]),
      landmarks: new Landmarks(this.sight, this.mayMove),
    });
  }

  /** Builds all that was found. What would spoil the page is left out, with a warning. */
  async build(): Promise<void> {
    const { found } = this.wide;
    const pressed = new Set(found.additions.map(({ near }) => near));
    found.additions.push(...writtenLinks().filter(({ near }) => !pressed.has(near)));
    found.additions.unshift(
      ...this.carousels.map((carousel) => ({ near: carousel.current, build: () => buildCarousel(carousel) })),
    );
    const all = [found, ...(this.phone ? [this.phone.found] : [])];
    for (const findings of all) findings.plans = findings.plans.filter(({ views }) => views.length > 0);
    const hasWork = () => all.some(({ plans, additions }) => plans.length + additions.length > 0);
    if (!this.unpressed && !hasWork()) return;
    const { snapshot } = this.remember();
    let { landmarks } = this.remember();
    const panels = all.flatMap(({ plans }) => plans.flatMap(({ views }) => views.flatMap((view) => view.panels)));
    const unbuilt = new Snapshot(panels.map(({ copy }) => copy));
    const restore = async () => {
      dropRules();
      await snapshot.restore();
      await unbuilt.restore();
    };
    await snapshot.restore();
    for (let tries = 0; ; tries++) {
      await this.addAll();
      const harmed = landmarks.firstHarmed();
      if (!harmed && !landmarks.coloursChanged()) return;
      await restore();
      if (tries === 0) {
        // The page may differ with nothing added: by styles that a press brought, or by pictures that came late.
        finishAnimations();
        if (landmarks.coloursChanged() || landmarks.firstHidden()) snapshot.removeNewStyles();
        if (landmarks.coloursChanged() || landmarks.firstHidden()) warn("looks_changed");
        landmarks.scrollBack();
        landmarks = new Landmarks(new Sight(), this.mayMove);
      } else if (hasWork()) {
        leaveOut(all, tries > mostRetries ? undefined : harmed);
      } else {
        return;
      }
    }
  }

  private async addAll(): Promise<void> {
    if (this.phone) {
      await setWidth("phone");
      finishAnimations();
      const fitted = fitWidth();
      const added = add(this.phone.found, true);
      page.reworked ||= fitted;
      if (this.phoneKey && !fitted && !added && !page.warnings.length) notes.set(this.phoneKey, "nothing");
    }
    if (isTop) await setWidth("desktop");
    add(this.wide.found, false);
    writeRules();
    finishAnimations();
  }
}

function add({ parts, plans, additions }: Findings, onPhone: boolean): boolean {
  for (const build of parts) build();
  if (plans.length) buildSwitches(plans, onPhone);
  for (const { build } of additions) build();
  const added = parts.length + plans.length + additions.length > 0;
  page.reworked ||= added;
  return added;
}

const placeOf = (piece: Plan | Addition): HTMLElement =>
  "near" in piece ? piece.near : piece.resolve(piece.views[0]?.control ?? document.body);

/** Drops the piece that lies nearest to the harm, or all of them if that has no place. */
function leaveOut(all: Findings[], harmed: HTMLElement | undefined): void {
  const pieces = all.flatMap(({ plans, additions }) => [...plans, ...additions]);
  const to = harmed?.getBoundingClientRect();
  const distance = (piece: Plan | Addition) => {
    const from = placeOf(piece).getBoundingClientRect();
    if (!to || !from.height) return Infinity;
    // What lies below the harm seldom causes it.
    return Math.max(0, to.top - from.bottom, 4 * (from.top - to.bottom)) + Math.abs(from.left - to.left) / 10;
  };
  const dropped = to ? [pieces.reduce((a, b) => (distance(b) < distance(a) ? b : a))] : pieces;
  for (const piece of dropped.slice(0, 3)) warn("control_left", "label", labelOf(placeOf(piece)).slice(0, 60));
  for (const findings of all) {
    for (const { views } of findings.plans.filter((plan) => dropped.includes(plan)))
      findings.unreached.push(...views.flatMap(({ panels }) => panels.map(({ original }) => original)));
    findings.plans = findings.plans.filter((plan) => !dropped.includes(plan));
    findings.additions = findings.additions.filter((addition) => !dropped.includes(addition));
  }
}

let rework: Rework | undefined;

export async function tryControls(): Promise<void> {
  if (!document.body) return;
  await fillDetails();
  rework = new Rework(survey());
  if (hasPointerScripts() || hasFieldScripts())
    await explore(rework.wide, { roots: [document.body], resolve: (node) => node, depth: 0 });
}

/** Once a page has shown that its template needs nothing for phones, the others are spared the look. */
export async function tryPhone(): Promise<void> {
  const current = rework;
  if (current?.phoneKey && !notes.get(current.phoneKey))
    await explorePhone(current.wide, (probe) => (current.phone = probe));
}

export async function buildControls(): Promise<void> {
  if (!rework) return;
  await rework.build();
  const { found } = rework.wide;
  for (const extend of found.extensions) extend();
  for (const [tool, title] of found.titles) tool.title = title;
  const menus = findJumpMenus();
  for (const menu of menus) addJumpLinks(menu);
  page.reworked ||= found.extensions.length + menus.length > 0;
  unlinkSearchButtons();
  showUnopened(found.unreached);
  if (hasPointerScripts()) freeDetails();
}
