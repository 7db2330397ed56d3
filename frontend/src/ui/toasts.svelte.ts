export interface Toast {
  text: string;
  failed?: boolean;
  action?: { label: string; run: () => unknown };
}

class Toasts {
  shown = $state.raw<Toast[]>([]);

  show(toast: Toast) {
    this.shown = [...this.shown.filter((other) => other.action || other.text !== toast.text).slice(-2), toast];
  }

  dismiss(toast: Toast) {
    this.shown = this.shown.filter((other) => other !== toast);
  }
}

export const toasts = new Toasts();
