// The line beside the tabs, and the sign that the page is at work.

import { byId } from "./fields.js";

const NOTICE = 12_000; // milliseconds for which a passing notice stays
let fading = null;

export function say(text, passing = true) {
  clearTimeout(fading);
  byId("status").textContent = byId("status").title = text;
  byId("status").classList.toggle("passing", passing);
  if (text && passing) fading = setTimeout(() => say(""), NOTICE);
}

export const showBusy = (busy) => document.body.classList.toggle("busy", busy);
