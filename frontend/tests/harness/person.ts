import AxeBuilder from "@axe-core/playwright";
import { expect, type FileChooser, type Locator, type Page } from "@playwright/test";

export type Hands = "mouse" | "keyboard";

const hasFocus = (target: Locator) =>
  target.evaluate((element) => element === document.activeElement && document.hasFocus());

/** Someone using the app. With the keyboard, they reach everything by pressing keys and never by a click or focus(). */
export class Person {
  constructor(
    readonly page: Page,
    readonly hands: Hands,
  ) {}

  press = (name: string | RegExp) => this.use(this.page.getByRole("button", { name, exact: true }));
  follow = (name: string | RegExp) => this.use(this.page.getByRole("link", { name, exact: true }));

  async use(target: Locator) {
    if (this.hands === "mouse") return target.click();
    await expect(target).toBeEnabled();
    const kind = await target.evaluate((element) => element.getAttribute("role") ?? element.getAttribute("type"));
    if (kind === "radio") {
      await this.#pressUntil("Tab", () =>
        target.evaluate((radio) => radio.closest("[role=radiogroup]")?.matches(":focus-within")),
      );
    }
    await this.#pressUntil(kind === "radio" || kind === "menuitem" ? "ArrowDown" : "Tab", () => hasFocus(target));
    await this.page.keyboard.press(kind === "radio" || kind === "checkbox" ? "Space" : "Enter");
  }

  async pick(menu: string | RegExp, item: string) {
    await this.press(menu);
    await this.use(this.page.getByRole("menuitem", { name: item }));
  }

  async type(field: Locator, text: string) {
    await this.reach(field);
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.type(text);
  }

  async reach(target: Locator) {
    await (this.hands === "mouse" ? target.focus() : this.#pressUntil("Tab", () => hasFocus(target)));
  }

  async select(list: Locator, label: string) {
    if (this.hands === "mouse") return void (await list.selectOption({ label }));
    await this.reach(list);
    const steps = await list.evaluate(
      (select: HTMLSelectElement, label) =>
        [...select.options].findIndex(({ text }) => text === label) - select.selectedIndex,
      label,
    );
    for (let step = 0; step < Math.abs(steps); step++)
      await this.page.keyboard.press(steps > 0 ? "ArrowDown" : "ArrowUp");
  }

  async paste(text: string) {
    await expect(this.page.getByRole("textbox")).toBeFocused();
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  async upload(button: string, file: Parameters<FileChooser["setFiles"]>[0]) {
    const choosing = this.page.waitForEvent("filechooser");
    await this.press(button);
    await (await choosing).setFiles(file);
  }

  /** Checks the screen against WCAG 2.1 AA. What is in a saved page is its own site's affair. */
  async findsNoBarrier() {
    const axe = new AxeBuilder({ page: this.page })
      .setLegacyMode()
      .options({ iframes: false, resultTypes: ["violations"] });
    const { violations } = await axe.withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]).analyze();
    expect(
      violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
    ).toEqual([]);
  }

  async #pressUntil(key: string, arrived: () => Promise<boolean | undefined>) {
    for (let presses = 0; !(await arrived()); presses++) {
      if (presses > 80) throw new Error(`${key} never gets there`);
      await this.page.keyboard.press(key);
    }
  }
}
