// One tie-break taught on a small example, in a panel beside the page.

import { send } from "./transport.js";

/** Show what `tiebreak list CODE` prints. */
export async function openLesson(code, name) {
  const body = make("div.account");
  const close = make("button.button", { type: "button", click: () => dialog.close() }, "Close");
  const dialog = make("dialog.working.two", { "aria-label": name }, make("div.head", make("h2", name), close), body);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  try {
    const answer = await (await send(`list?${new URLSearchParams({ codes: code })}`, new FormData())).json();
    if (!answer.html) throw new Error("There is no worked example of this tie-break.");
    body.innerHTML = answer.html; // the report's own article, escaped by its template
  } catch (error) {
    body.replaceChildren(make("p", error.message));
  }
}
