// Checks the answer to a multiple-choice question, and uncovers its explanation.

import { follow, save } from "#book/course/answers.js";
import { WORDS } from "#book/course/words.js";
import { all, one } from "#book/dom.js";
import { sentences } from "#book/language.js";

/** @param {HTMLFormElement} form */
function activate(form) {
  const name = form.dataset.name ?? "";
  const options = all(form, ".option", HTMLElement);
  const radios = all(form, "input", HTMLInputElement);
  const status = one(form, "[role=status]", HTMLElement);
  const right = options.findIndex((option) => option.classList.contains("right"));

  /** @param {number} choice */
  function explain(choice) {
    options.forEach((option, i) => {
      if (i === choice || choice === right) option.classList.add("explained");
    });
    status.textContent = choice === right ? WORDS.right : WORDS.wrong;
  }

  form.addEventListener("change", () => status.replaceChildren());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const choice = radios.findIndex((radio) => radio.checked);
    if (choice < 0) return status.replaceChildren(WORDS.choose);
    explain(choice);
    const fault = save("question", name, { choice, solved: choice === right });
    if (fault) status.textContent = sentences(status.textContent ?? "", WORDS[fault]);
  });

  follow("question", name, ({ answer, fault }) => {
    const choice = answer?.choice ?? -1;
    for (const option of options) option.classList.remove("explained");
    for (const [i, radio] of radios.entries()) radio.checked = i === choice;
    if (radios[choice]) explain(choice);
    else if (answer) status.textContent = WORDS.damaged;
    else status.textContent = fault && fault !== "unavailable" ? WORDS[fault] : "";
  });
  one(form, ".task-actions", HTMLElement).hidden = false;
}

export function start() {
  all(document, "form.question", HTMLFormElement).forEach(activate);
}
