// Sends dropped, chosen and pasted logs to /api/uploads. The browser streams each file from disk.

import { el } from "../shared/dom.mjs";
import { button } from "../shared/forms/fields.mjs";
import { request } from "../shared/request.mjs";

const AT_ONCE = 3;
const REPEAT_MS = 2000; // the same files again within this time are a double click or a double drop
const sending = new Set();
const justSent = new Set();

const show = (element) => document.getElementById("sending")?.append(element);
const tellPage = (store) => {
  if (document.getElementById("jobs")) window.dash_clientside.set_props(store, { data: Date.now() });
};
const jobsChanged = () => tellPage("jobs-changed");

// `keep_rules` leaves stored hands under their own rules. Only a choice from the list takes those away.
const houseRules = () => ({
  toml: document.getElementById("house-rules")?.value ?? "",
  keep_rules: ["keep", "other", undefined].includes(document.getElementById("rules-preset")?.value) ? 1 : 0,
});

const showError = (message) => {
  const dismiss = button("Dismiss", () => notice.remove(), ".small");
  const notice = el("div.notice.error", { role: "alert" }, el("span", {}, message), dismiss);
  show(notice);
  notice.scrollIntoView({ block: "nearest" });
};

// XMLHttpRequest, since fetch does not report how much has been sent.
const post = (upload, path, body, onProgress) =>
  new Promise((resolve, reject) => {
    if (upload.stopped) return reject(new Error("Stopped."));
    const xhr = new XMLHttpRequest();
    upload.requests.add(xhr);
    xhr.open("POST", `/api/uploads${path}`);
    xhr.responseType = "json";
    xhr.upload.onprogress = (event) => onProgress?.(event.loaded);
    xhr.onloadend = () => {
      upload.requests.delete(xhr);
      if (xhr.status >= 200 && xhr.status < 300) return resolve(xhr.response);
      const cause = xhr.status
        ? `The server answered ${xhr.status}.`
        : "A file could not be read, or the server has stopped.";
      reject(new Error(xhr.response?.error ?? `Nothing was imported. ${cause}`));
    };
    xhr.send(body);
  });

const cancel = (key) => request(`/api/uploads/${key}`, { method: "DELETE", keepalive: true }).catch(() => {});

const stop = (upload) => {
  upload.stopped = true;
  for (const xhr of upload.requests) xhr.abort();
  if (upload.key) cancel(upload.key);
};

// `files` is a list of [name, blob], and `content` tells them from others. Resolves to whether an import began.
async function send(files, content = files.map(([name, blob]) => [name, blob.size, blob.lastModified])) {
  const rules = houseRules();
  const identity = JSON.stringify([content, rules]);
  if (justSent.has(identity)) return false;
  justSent.add(identity);
  const began = await sendFiles(files, rules);
  setTimeout(() => justSent.delete(identity), began ? REPEAT_MS : 0);
  return began;
}

async function sendFiles(files, { toml, keep_rules }) {
  for (const notice of document.querySelectorAll("#sending .notice")) notice.remove();
  if (!files.length) return showError("There were no files in that.");
  const upload = { requests: new Set(), stopped: false, key: null };
  const total = files.reduce((sum, [, blob]) => sum + blob.size + 1, 0);
  const bar = el("progress", { max: total, value: 0 });
  const state = el("span.muted");
  const title = el(
    "strong",
    {},
    `Uploading ${files.length === 1 ? files[0][0] : `${files.length.toLocaleString("en-US")} files`}`,
  );
  const stopButton = button("Stop", () => stop(upload), ".small");
  const panel = el("div.panel.job", {}, el("div", {}, title, state, stopButton), bar);
  const advance = (size) => {
    bar.value += size;
    state.textContent = `${Math.floor((100 * bar.value) / total)}%`;
    if (!panel.isConnected) show(panel); // the user left the page and came back
  };
  advance(0);
  panel.scrollIntoView({ block: "nearest" });
  sending.add(upload);
  try {
    upload.key = (await post(upload, `?keep_rules=${keep_rules}`, toml)).upload_id;
    const queue = files.values();
    const sendFromQueue = async () => {
      for (const [name, blob] of queue) {
        let sent = 0;
        await post(upload, `/${upload.key}/files?${new URLSearchParams({ name })}`, blob, (loaded) => {
          advance(loaded - sent);
          sent = loaded;
        });
        advance(blob.size + 1 - sent);
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, sendFromQueue));
    await post(upload, `/${upload.key}/import`);
    jobsChanged();
    return true;
  } catch (error) {
    if (!upload.stopped) showError(error.message);
    stop(upload);
    return false;
  } finally {
    sending.delete(upload);
    panel.remove();
  }
}

// A folder's hidden files, such as .DS_Store, are not logs.
const isHidden = (path) =>
  path
    .split("/")
    .slice(1)
    .some((part) => part.startsWith("."));

async function collect(entry, files) {
  const path = entry.fullPath.replace(/^\//, "");
  if (isHidden(path)) return;
  if (entry.isFile) return void files.push([path, await new Promise((ok, no) => entry.file(ok, no))]);
  const reader = entry.createReader();
  // A folder's entries come in batches, and the last one is empty.
  while (true) {
    const batch = await new Promise((ok, no) => reader.readEntries(ok, no));
    if (!batch.length) return;
    for (const inner of batch) await collect(inner, files);
  }
}

async function drop(transfer) {
  // The items are emptied as soon as this handler yields, so take them all first.
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const dropped = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const files = [];
  try {
    for (const [entry, file] of dropped) entry ? await collect(entry, files) : files.push([file.name, file]);
  } catch (error) {
    return showError(`Nothing was imported. A dropped file could not be read: ${error.message}`);
  }
  send(files);
}

const choose = (attributes, onChosen) => {
  const input = el("input", { type: "file", hidden: "", ...attributes });
  input.oncancel = () => input.remove();
  input.onchange = () => {
    onChosen([...input.files]);
    input.remove();
  };
  document.body.append(input);
  input.click();
};
const sendChosen = (files) =>
  send(files.map((file) => [file.webkitRelativePath || file.name, file]).filter(([path]) => !isHidden(path)));

async function changeWatching(method, folder) {
  const { toml, keep_rules } = houseRules();
  const error = document.getElementById("watch-error");
  error.textContent = "";
  try {
    await request(`/api/watching?${new URLSearchParams({ folder, keep_rules })}`, { method, text: toml });
    window.dash_clientside.set_props("watch-folder", { value: "" });
  } catch (refusal) {
    error.textContent = refusal.message;
    error.scrollIntoView({ block: "nearest" });
  }
  tellPage("watched-changed");
}

const ACTIONS = {
  samples: () => window.scrollTo(0, 0), // Dash loads them, and shows the progress at the top
  files: () => choose({ multiple: "" }, sendChosen),
  folder: () => choose({ webkitdirectory: "" }, sendChosen),
  rules: () =>
    choose({ accept: ".toml,.txt" }, async ([file]) => {
      if (file.size > 1 << 20) return showError(`${file.name} is too large to be a file of house rules.`);
      document.getElementById("house-rules").value = await file.text();
      document.getElementById("rules-preset").value = "other";
    }),
  async paste() {
    const box = document.getElementById("pasted-hand");
    if (!box.value.trim()) return box.focus();
    if (await send([["Pasted text", new Blob([box.value])]], box.value)) box.value = "";
  },
  cancel: (key) => cancel(key).then(jobsChanged),
  watch(usualFolder) {
    if (usualFolder) window.dash_clientside.set_props("watch-folder", { value: usualFolder });
    changeWatching("POST", usualFolder || document.getElementById("watch-folder").value);
  },
  unwatch: (folder) => changeWatching("DELETE", folder),
};

document.addEventListener("click", (event) => {
  const clicked = event.target.closest?.("[data-upload]");
  // The second click of a double click may land on a button that has just moved there.
  if (clicked && event.detail < 2) ACTIONS[clicked.dataset.upload](clicked.dataset.key);
});

document.addEventListener("change", ({ target }) => {
  if (target.id === "room") {
    for (const [at, room] of [...document.getElementById("rooms").children].entries())
      room.hidden = at !== target.selectedIndex;
  }
  if (target.id !== "rules-preset") return;
  if (target.value === "other") document.getElementById("advanced-rules").open = true;
  else document.getElementById("house-rules").value = target.value === "keep" ? "" : target.value;
});

document.addEventListener("input", ({ target }) => {
  if (target.id === "house-rules") document.getElementById("rules-preset").value = target.value ? "other" : "keep";
});

document.addEventListener("keydown", ({ target, key, repeat }) => {
  if (target.id === "watch-folder" && key === "Enter" && !repeat) ACTIONS.watch();
});

// The whole upload page takes a drop: a near miss would otherwise open the file in the browser.
for (const type of ["dragover", "dragleave", "drop"])
  document.addEventListener(type, (event) => {
    const zone = document.getElementById("drop-zone");
    if (!zone || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.toggle("over", type === "dragover");
    if (type === "drop") drop(event.dataTransfer);
  });

window.addEventListener("beforeunload", (event) => sending.size && event.preventDefault());
window.addEventListener("pagehide", () => sending.forEach(stop));
