// The editor of a pasted table. Messages name lines, so it numbers them.

const box = document.getElementById("paste");
const [numbers, text] = box.querySelectorAll("pre, textarea");

function numberLines() {
  numbers.textContent = text.value.split("\n").map((_, at) => at + 1).join("\n") + "\n\n";
  numbers.scrollTop = text.scrollTop;
}

export const pastedText = () => text.value;

export function hideEditor() {
  box.hidden = true;
  for (const button of document.querySelectorAll("[aria-controls=paste]")) button.ariaExpanded = "false";
}

/** Show it after the element `beside`. Without `content`, it keeps what it holds. */
export function showEditor(beside, content = text.value) {
  beside.after(box);
  [box.hidden, text.value] = [false, content];
  for (const button of document.querySelectorAll("[aria-controls=paste]")) button.ariaExpanded = "true";
  numberLines();
  text.focus();
}

text.addEventListener("input", numberLines);
text.addEventListener("scroll", () => (numbers.scrollTop = text.scrollTop));
