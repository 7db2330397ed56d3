import { MediaQuery } from "svelte/reactivity";

/** The width below which the style sheets stack what otherwise stands side by side. */
export const narrow = new MediaQuery("max-width: 600px");
