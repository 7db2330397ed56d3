import { mount } from "svelte";
import App from "./shell/App.svelte";
import { app } from "./shell/app.svelte";
import { keepFocus } from "./shell/focus";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";

void app.open().finally(() => {
  mount(App, { target: document.body });
  keepFocus();
});
