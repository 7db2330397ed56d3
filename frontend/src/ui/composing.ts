/** Whether a key belongs to an input method. WebKit ends the composition before its last key, and marks that key 229. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;
