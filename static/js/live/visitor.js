// Nobody is logged in, so nothing of the last player may show.
import * as store from "./store.js";

if (store.isUsable()) {
  if (store.read("leaving")) store.forgetAll();
  store.forgetLog();
  document.getElementById("left-waiting").hidden = !store.taps().length;
}
