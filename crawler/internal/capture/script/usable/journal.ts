// The changes to the document, for a step that wants to hear of them.

import { changes, flushChanges } from "../world/changes";

export class Journal {
  private readonly records: MutationRecord[] = [];
  private readonly hear = (records: MutationRecord[]): void => {
    for (const record of records) this.records.push(record);
  };

  constructor() {
    flushChanges();
    changes.listeners.add(this.hear);
  }

  /** The changes since the last call. */
  news(): MutationRecord[] {
    flushChanges();
    return this.records.splice(0);
  }

  close(): void {
    flushChanges();
    changes.listeners.delete(this.hear);
  }
}
