// In place of a server: a worker in this browser, which takes one request at a time.

const PATIENCE = 1500; // milliseconds for which an answer that nobody wants may hold up the next
const bar = make("progress", { max: 100, "aria-label": "Starting tiebreak" });
const words = make("span");
const again = make("button.button", { type: "button", click: () => location.reload() }, "Try again");
const notice = make("div.starting.on-screen", words, bar, again);
let worker = null;
let ready = false;
let waiting = null; // {resolve, reject} of the request at work
let last = update().catch(() => {}).then(() => start());

/** Without a `percent`, the bar only shows that something is going on. */
function show(text, percent) {
  [notice.hidden, words.textContent, bar.hidden, again.hidden] = [false, text, false, true];
  if (percent) bar.value = percent;
  else bar.removeAttribute("value");
}

function stop(error) {
  worker?.terminate();
  [worker, ready] = [null, false];
  waiting?.reject(error);
}

function fail(fault) {
  console.warn(fault);
  if (ready) return stop(new Error("This is a fault in tiebreak, or the device ran out of memory. Your file is unchanged."));
  stop(new Error("tiebreak could not start. Check the connection, or use a newer browser."));
  show("Could not start.");
  [bar.hidden, again.hidden] = [true, false];
}

/** `reason` takes the place of the usual progress. */
function start(reason) {
  show(reason ?? "Loading…");
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = fail;
  worker.onmessage = ({ data: { percent, started, fault, answered } }) => {
    if (answered) waiting.resolve(answered);
    else if (started) {
      ready = notice.hidden = true;
      // Only now, so that the first visit does not fetch everything twice at once.
      navigator.serviceWorker?.register("offline.js").catch(() => {});
    } else if (fault) fail(fault);
    else if (!reason && !ready) show(...(percent < 100 ? [`Loading, ${percent}%`, percent] : ["Starting…"]));
  };
}

/** Change to a newer build that an earlier visit fetched, before any work has begun. */
async function update() {
  const newer = (await navigator.serviceWorker?.getRegistration())?.waiting;
  if (!newer) return;
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  newer.postMessage("take over");
  // It cannot while files are being fetched, and does not if another tab is open.
  await new Promise((go) => setTimeout(go, PATIENCE));
}

async function work(address, form, signal) {
  const files = [];
  for (const [field, file] of form ?? []) files.push([field, file.name, new Uint8Array(await file.arrayBuffer())]);
  signal?.throwIfAborted();
  if (!worker) start();
  const answered = new Promise((resolve, reject) => (waiting = { resolve, reject }));
  worker.postMessage({ address, files });
  // Python cannot be interrupted here, so a long search that was given up goes with its worker.
  let late = false;
  const watch = setInterval(() => {
    if (late) {
      stop(signal.reason);
      start("Stopping the last search…");
    }
    late = ready && Boolean(signal?.aborted);
  }, PATIENCE / 2);
  const { content, headers } = await answered.finally(() => clearInterval(watch));
  return new Response(content, { headers });
}

/** The answer to `address`, which is a command and its query, with the files in `form`. */
export function send(address, form, signal) {
  const answered = last.then(() => work(address, form, signal));
  last = answered.catch(() => {});
  return answered;
}

document.querySelector("header").append(notice);
show("Loading…");
