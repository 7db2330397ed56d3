/** What portable.go writes first. */
export interface Manifest {
  lengths: number[];
  textStarts: number[];
  volumes: string[][];
  simplified: string;
}

/** A term, its stem if that differs, and its postings in base64. */
export type Row = [term: string, stem: string, postings: string];

declare global {
  interface Window {
    sitekeepShard: (name: string, data: unknown) => void;
  }
}

/** How many shards stay in memory. */
const kept = 400;

/** Loads the index's files as scripts, the only way for a page opened from disk. */
class Loader {
  private readonly loading = new Map<string, Promise<unknown>>();
  private readonly waiting = new Map<string, (data: unknown) => void>();

  constructor() {
    window.sitekeepShard = (name, data) => this.waiting.get(name)?.(data);
  }

  load(name: string): Promise<unknown> {
    const known = this.loading.get(name);
    if (known) return known;
    const promise = new Promise((resolve, reject) => {
      const script = document.createElement("script");
      this.waiting.set(name, resolve);
      // A script that ran has resolved the promise by now, so this only rejects for a missing or damaged one.
      script.onload = script.onerror = () => {
        script.remove();
        this.waiting.delete(name);
        reject(new Error(`sitekeep-search/${name}.js`));
      };
      script.src = `sitekeep-search/${name}.js`;
      document.head.append(script);
    });
    promise.catch(() => this.loading.delete(name));
    this.loading.set(name, promise);
    for (const old of this.loading.keys()) {
      if (this.loading.size <= kept) break;
      if (!this.waiting.has(old)) this.loading.delete(old);
    }
    return promise;
  }
}

export class Shards {
  private constructor(
    private readonly loader: Loader,
    readonly manifest: Manifest,
  ) {}

  static async open(): Promise<Shards> {
    const loader = new Loader();
    return new Shards(loader, (await loader.load("index")) as Manifest);
  }

  /** The rows of a term, or of every term that starts with it. */
  async rows(term: string, asPrefix: boolean): Promise<Row[]> {
    const names = this.manifest.volumes.flatMap((firsts, volume) =>
      firsts.flatMap((first, i) => {
        const next = firsts[i + 1];
        const holdsTerm = !isBefore(term, first) && (next === undefined || isBefore(term, next));
        return holdsTerm || (asPrefix && first.startsWith(term)) ? [`terms-${String(volume)}-${String(i)}`] : [];
      }),
    );
    const shards = (await Promise.all(names.map((name) => this.loader.load(name)))) as Row[][];
    return shards.flatMap((rows) => rows.filter(([other]) => (asPrefix ? other.startsWith(term) : other === term)));
  }

  async page(number: number): Promise<{ path: string; text: string }> {
    const starts = this.manifest.textStarts;
    const shard = starts.filter((start) => start <= number).length - 1;
    const pages = (await this.loader.load(`text-${String(shard)}`)) as [string, string][];
    const [path, text] = pages[number - (starts[shard] ?? 0)] ?? ["", ""];
    return { path, text };
  }
}

/** Compares by code point as Go does, where "<" compares by UTF-16 unit. */
function isBefore(a: string, b: string): boolean {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return (a.codePointAt(i) ?? -1) < (b.codePointAt(i) ?? -1);
}

/** Yields each page in a row, with its use of the term. */
export function* postings([, , encoded]: Row): Generator<[page: number, use: number]> {
  const bytes = atob(encoded);
  let at = 0;
  const varint = (): number => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = bytes.charCodeAt(at++);
      value |= (byte & 0x7f) << shift;
      if (!(byte & 0x80)) return value;
    }
  };
  for (let page = 0; at < bytes.length;) {
    page += varint();
    yield [page, varint()];
  }
}
