import { enhance } from "./site.js";

/** Browsers offer the clipboard only on https and localhost, so elsewhere the text is selected and copied. */
async function copy(element) {
  getSelection().selectAllChildren(element);
  try {
    await navigator.clipboard.writeText(element.textContent);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

enhance("[data-copy-of]", (button) => {
  button.hidden = false;
  button.addEventListener("click", async () => {
    if (await copy(document.getElementById(button.dataset.copyOf)))
      button.querySelector("span").textContent = button.dataset.copied;
  });
});
