// Draws the result card, and offers it to share or save. Nothing is sent to the server.
import { draw } from "./draw.js";

const byId = (id) => document.getElementById(id);
const [canvas, share, save] = ["picture", "share", "save"].map(byId);

async function makeFile() {
  const logo = Object.assign(new Image(), { src: canvas.dataset.logo });
  // A canvas does not wait for its font. If either fails to load, the card does without.
  await Promise.allSettled([document.fonts.load("1em Inter"), logo.decode()]);
  draw(canvas, JSON.parse(canvas.dataset.card), logo);
  const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
  return new File([blob], canvas.dataset.name, { type: blob.type });
}

// The file is made beforehand, since sharing must follow a tap closely.
function offer(file) {
  const canShare = Boolean(navigator.canShare?.({ files: [file] }));
  Object.assign(save, { href: URL.createObjectURL(file), download: file.name });
  save.classList.toggle("primary", !canShare);
  share.hidden = !canShare;

  const send = async (event) => {
    event.preventDefault();
    byId("not-shared").hidden = true;
    try {
      await navigator.share({ files: [file] });
    } catch ({ name }) {
      // The player closed the sheet, or tapped again while it was opening.
      byId("not-shared").hidden = ["AbortError", "InvalidStateError"].includes(name);
    }
  };
  share.addEventListener("click", send);
  // In an iPhone's installed app a download has no way back, and the share sheet can save.
  if (canShare && navigator.standalone) save.addEventListener("click", send);
  canvas.hidden = byId("send").hidden = false;
}

byId("card-text").open = false;
makeFile()
  .then(offer)
  .catch(() => {
    byId("not-drawn").hidden = false;
    byId("card-text").open = true;
  });
