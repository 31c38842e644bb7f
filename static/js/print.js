import { enhance } from "./site.js";

enhance("[data-print]", (button) => {
  button.hidden = false;
  button.addEventListener("click", () => print());
});

// A diary prints whole. Newer browsers do this from the style sheet alone.
addEventListener("beforeprint", () => {
  for (const fold of document.querySelectorAll(".diary details:not([open])")) {
    fold.open = true;
    addEventListener("afterprint", () => (fold.open = false), { once: true });
  }
});
