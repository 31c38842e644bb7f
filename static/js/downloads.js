// In the installed app on an iPhone, a link to a file opens a preview that has no way back.
// There the file is fetched, and handed to the share sheet, which offers "Save to Files".
const FILE = /^\/export\/.+\.\w+$|\/download\/$/;
const note = document.getElementById("download");
let file;

function show(state) {
  for (const part of note.children) part.hidden = part.dataset.state !== state;
  note.hidden = !state;
  if (state) note.scrollIntoView({ block: "nearest" });
}

/** Sharing must follow a tap closely, so after a slow download it is refused and needs another. */
function share() {
  const shared = navigator.share({ files: [file] });
  return shared.then(
    () => show(""),
    ({ name }) => show({ AbortError: "", NotAllowedError: "ready" }[name] ?? "failed"),
  );
}

async function download(address) {
  show("fetching");
  const reply = await fetch(address);
  const name = /filename="(.+)"/.exec(reply.headers.get("Content-Disposition"))?.[1];
  if (!name && reply.redirected) {
    // The login page, or the export's refusal, whose message only this reply has.
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const refusal = page.querySelector("main > .notice.error[role=status]");
    if (!refusal) return location.assign(reply.url.replace(/next=[^&]*/, `next=${location.pathname}`));
    note.before(refusal);
    return show("");
  }
  if (!name) return show("failed");
  const blob = await reply.blob();
  file = new File([blob], name, { type: blob.type.split(";")[0] });
  await share();
}

if (navigator.standalone && navigator.canShare) {
  note.querySelector("button").addEventListener("click", share);
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (link?.origin !== location.origin || !FILE.test(link.pathname)) return;
    event.preventDefault();
    if (note.hidden || note.querySelector("[data-state=fetching]").hidden)
      download(link.href).catch(() => show("failed"));
  });
}
