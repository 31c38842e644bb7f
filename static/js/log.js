// Ticking lines of the log. The table is replaced when a filter changes, so listen on the page.
import { enhance } from "./site.js";

enhance("[data-tick-all]", (label) => (label.hidden = false));

document.addEventListener("change", ({ target }) => {
  const form = target.closest("#results form");
  if (!form) return;
  const rows = [...form.querySelectorAll("[name=rows]")];
  const wholePage = form.querySelector("[data-tick-all] input");
  const everyPage = form.querySelector("[name=all]");
  if (target === wholePage || (target === everyPage && target.checked)) {
    for (const row of rows) row.checked = target.checked;
  }
  const ticked = rows.filter((row) => row.checked).length;
  wholePage.checked = ticked === rows.length;
  if (everyPage && !wholePage.checked) everyPage.checked = false;
  const status = form.querySelector("[data-ticked]");
  status.textContent = status.dataset.ticked.replace("{}", everyPage?.checked ? everyPage.dataset.count : ticked);
});
