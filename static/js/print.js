import { enhance } from "./site.js";

enhance("[data-print]", (button) => {
  button.hidden = false;
  button.addEventListener("click", () => print());
});
