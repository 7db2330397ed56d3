// Many like controls each lead to an address that is made from one of their attributes.
// Once presses have borne the rule out, the rest need none.

/** Presses that must agree with a rule after the one that it was read from. */
const proofs = 2;

type Rule = (control: Element) => string | undefined;

const absolute = (written: string): string | undefined =>
  URL.canParse(written, document.baseURI) ? new URL(written, document.baseURI).href : undefined;

function rulesFor(control: Element, address: string): Rule[] {
  return [...control.attributes].flatMap(({ name, value }): Rule[] => {
    const read = (make: (own: string) => string | undefined) => (other: Element) => {
      const own = other.getAttribute(name);
      return own ? make(own) : undefined;
    };
    if (!value || name === "class" || name === "style") return [];
    if (absolute(value) === address) return [read(absolute)];
    const at = address.lastIndexOf(value);
    const [before, after] = [address.slice(0, at), address.slice(at + value.length)];
    // What needs escaping, the page's script may or may not escape.
    return at < 0 ? [] : [read((own) => (/^[\w./-]+$/.test(own) ? absolute(before + own + after) : undefined))];
  });
}

export class Formula {
  private rules: Rule[] = [];
  private agreed = 0;

  learn(control: Element, address: string): void {
    const kept = this.rules.filter((rule) => rule(control) === address);
    this.agreed = kept.length ? this.agreed + 1 : 0;
    this.rules = kept.length ? kept : rulesFor(control, address);
  }

  /** The control's address, if that is known without a press. */
  predict(control: Element): string | undefined {
    const addresses = new Set(this.agreed >= proofs ? this.rules.map((rule) => rule(control)) : []);
    return addresses.size === 1 ? [...addresses][0] : undefined;
  }
}

/** Controls by their kind, each kind in the page's order. */
export function byKind<T extends Element>(controls: T[], kindOf: (control: T) => string): T[][] {
  const kinds = new Map<string, T[]>();
  for (const control of controls) {
    const kind = kindOf(control);
    if (!kinds.get(kind)?.push(control)) kinds.set(kind, [control]);
  }
  return [...kinds.values()];
}
