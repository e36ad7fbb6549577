// In place of a server: a worker in this browser, which takes one request at a time.

const STEPS = ["Loading Python…", "Loading tiebreak…", "Nearly ready…"];
const PATIENCE = 1500; // milliseconds for which an answer that nobody wants may hold up the next
const bar = make("progress", { max: STEPS.length + 1, value: 0.5 });
const words = make("span");
const notice = make("label.starting.on-screen", words, bar);
let worker = null;
let ready = false;
let waiting = null; // {resolve, reject} of the request at work
let last = Promise.resolve();

function showSteps(steps) {
  ready = steps === STEPS.length;
  [notice.hidden, words.textContent, bar.value] = [ready, STEPS[steps] ?? "", steps + 1];
  // Only now, so that the first visit does not fetch everything twice at once.
  if (ready) navigator.serviceWorker?.register("offline.js").catch(() => {});
}

function stop(error) {
  worker?.terminate();
  [worker, ready, notice.hidden] = [null, false, true];
  waiting?.reject(error);
}

function start() {
  const fail = (fault) => {
    console.warn(fault);
    const started = "This is a fault in tiebreak, or the device ran out of memory. Your file is unchanged.";
    stop(new Error(ready ? started : "tiebreak could not start. Check the connection, or use a newer browser."));
  };
  showSteps(0);
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = fail;
  worker.onmessage = ({ data }) => {
    if (data.steps) showSteps(data.steps);
    else if (data.fault) fail(data.fault);
    else waiting.resolve(data.answered);
  };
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
    if (late) stop(signal.reason);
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
start();
