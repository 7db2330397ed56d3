// Wrappers around the browser's own functions. They are proxies, so the page still sees native code.

type ArgsOf<F> = F extends (...args: infer A) => unknown ? A : never;
type ResultOf<F> = F extends (...args: never[]) => infer R ? R : never;
type Callable = (...args: unknown[]) => unknown;

/** Replaces a method. `call` runs the original with `args` as they then stand. */
export function wrap<T extends object, K extends keyof T>(
  owner: T | undefined,
  name: K,
  around: (call: () => ResultOf<T[K]>, self: T, args: ArgsOf<T[K]>) => ResultOf<T[K]>,
): void {
  const original = owner?.[name];
  if (!owner || typeof original !== "function") return;
  owner[name] = new Proxy(original, {
    apply: (target, self: T, args: unknown[]) =>
      around(() => Reflect.apply(target as Callable, self, args) as ResultOf<T[K]>, self, args as ArgsOf<T[K]>),
  });
}

/** Replaces a property's setter. */
export function wrapSetter<T extends object, K extends keyof T>(
  owner: T,
  name: K,
  around: (call: () => void, self: T, value: T[K]) => void,
): void {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  Object.defineProperty(owner, name, {
    ...original,
    set(this: T, value: T[K]) {
      around(() => original?.set?.call(this, value), this, value);
    },
  });
}

/** Calls back each time that a property is read. */
export function watchGetter<T extends object, K extends keyof T>(owner: T, name: K, read: (self: T) => void): void {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  Object.defineProperty(owner, name, {
    ...original,
    get(this: T): unknown {
      read(this);
      return original?.get?.call(this) as unknown;
    },
  });
}

/** Runs the page's code, and reports what it throws as the browser would. */
export function guarded(run: () => unknown): void {
  try {
    run();
  } catch (error) {
    reportError(error);
  }
}
