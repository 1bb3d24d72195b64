// The voting paper on a pupil's tablet.

import { element } from "./page.js";

/** @typedef {{ paper?: string, choice: number | null }} Vote */

/**
 * @param {import("./page.js").Words} words
 * @param {(option: number) => void} choose
 * @returns {(vote: Vote | null) => void}
 */
export function votingPaper(words, choose) {
  const dialog = document.body.appendChild(element("dialog", { id: "cl-vote" }));
  const [paper, footer] = [element("div", { tabIndex: -1 }), element("footer")];
  const status = element("p");
  status.setAttribute("role", "status");
  const back = element("button", { id: "cl-vote-again", textContent: words.vote_again, hidden: true });
  document.body.append(back);
  back.onclick = open;
  footer.append(status, element("button", { textContent: words.hide, onclick: () => dialog.close() }));
  dialog.append(paper, footer);
  paper.onclick = (event) => {
    const option = /** @type {Element} */ (event.target).closest("[data-option]");
    if (!option) return;
    status.textContent = words.vote_sending;
    choose(Number(option.getAttribute("data-option")));
  };
  function open() {
    if (!dialog.open) dialog.showModal();
    paper.focus(); // not the first option, which a stray Enter would choose
  }
  return (vote) => {
    back.hidden = !vote;
    if (!vote) return dialog.close();
    if (vote.paper) {
      paper.innerHTML = vote.paper; // drawn by the teacher's projector
      open();
    }
    for (const option of paper.querySelectorAll("[data-option]")) {
      option.setAttribute("aria-pressed", String(option.getAttribute("data-option") === String(vote.choice)));
    }
    status.textContent = vote.choice === null ? words.vote_choose : words.vote_counted;
  };
}
