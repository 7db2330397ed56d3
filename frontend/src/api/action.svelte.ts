import { api, call, messageOf, type Schema } from "./client";

/** Work that a person starts, and whose failure is shown beside the button that started it. */
export class Action {
  busy = $state(false);
  error = $state("");

  async run(work: () => Promise<unknown>) {
    if (this.busy) return;
    [this.busy, this.error] = [true, ""];
    try {
      await work();
    } catch (error) {
      this.error = messageOf(error);
    } finally {
      this.busy = false;
    }
  }
}

/** An action that starts one of the backend's long tasks, and follows it to its end. */
export class TaskAction extends Action {
  task = $state.raw<Schema<"Task">>();
  readonly fraction = $derived(this.task?.total ? this.task.done / this.task.total : undefined);

  /** `begin` gives nothing if the person thought better of it. */
  start(begin: () => Promise<Schema<"Task"> | undefined>) {
    return this.run(async () => {
      this.task = undefined;
      this.task = await begin();
      while (this.task?.state === "running") {
        const params = { path: { task: this.task.id }, query: { wait: true } };
        this.task = await call(api.GET("/api/tasks/{task}", { params }));
      }
      if (this.task?.state === "failed") this.error = this.task.failure?.text ?? "";
    });
  }

  cancel() {
    if (this.task) void api.DELETE("/api/tasks/{task}", { params: { path: { task: this.task.id } } });
  }
}
