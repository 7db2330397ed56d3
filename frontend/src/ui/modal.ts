import type { Attachment } from "svelte/attachments";

/** Shows a dialog for as long as it is mounted, starting at its [data-autofocus], and then hands the focus back. */
export function modal(dismiss: () => void): Attachment<HTMLDialogElement> {
  return (dialog) => {
    const opener = document.activeElement;
    const dismissOnBackdrop = (event: MouseEvent) => event.target === dialog && dismiss();
    dialog.addEventListener("close", dismiss);
    dialog.addEventListener("mousedown", dismissOnBackdrop);
    dialog.showModal();
    dialog.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    return () => {
      dialog.removeEventListener("close", dismiss);
      dialog.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  };
}

/** Focuses an element when it appears. */
export const autofocus: Attachment<HTMLElement> = (element) => element.focus({ preventScroll: true });
