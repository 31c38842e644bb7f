// Shows each wallet's difference as its balance is typed, so that a slipped digit is seen at once.
import { formatMoney, readAmount } from "./numbers.js";

for (const wallet of document.querySelectorAll(".closing .wallet")) {
  const typed = (name) => wallet.querySelector(`[name$="-${name}"]`).value.trim();
  const cents = (name) => (typed(name) ? Math.round(100 * readAmount(typed(name))) : 0);
  const output = wallet.querySelector("output");
  const show = () => {
    const expected = Number(typed("shown")) + cents("reload") - cents("withdrawal") + cents("rakeback");
    const difference = typed("balance") ? cents("balance") - expected : NaN;
    const written = formatMoney(difference / 100, wallet.dataset.currency, { signDisplay: "exceptZero" });
    output.textContent = Number.isFinite(difference) ? written : "";
    output.className = difference > 0 ? "win" : difference < 0 ? "loss" : "";
  };
  wallet.addEventListener("input", show);
  show();
}
