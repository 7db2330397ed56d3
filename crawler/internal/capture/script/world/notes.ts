// What earlier pages of the site have shown, so that what holds for a whole template is found out once.

export const notes = {
  known: {} as Record<string, string>,
  /** What this page adds. */
  added: {} as Record<string, string>,

  get(key: string): string | undefined {
    return this.added[key] ?? this.known[key];
  },

  set(key: string, value: string): void {
    if (this.get(key) !== value) this.added[key] = value;
  },
};

/** A short key for something about the pages that have this page's style sheets. */
export function templateKey(subject: string): string {
  const sheets = [...document.styleSheets].map((sheet) => sheet.href ?? sheet.ownerNode?.textContent?.length);
  let hash = 0;
  const text = `${subject} ${sheets.join()}`;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  return `${subject.slice(0, 40)} ${hash} ${text.length}`;
}
