// The keyboard: shortcuts, arrows between the cards, and where the focus goes after a redraw.

export function press(event, stage, isProjector, send) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.repeat && ["Enter", " "].includes(event.key)) return event.preventDefault();
  const target = event.target;
  if (target.matches("input, select, textarea")) {
    if (event.key === "Enter" && target.dataset.enter) send(target.dataset.enter);
    return;
  }
  const shortcut = stage.querySelector(`[data-action][data-key~="${CSS.escape(event.key)}" i]`);
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (shortcut) {
    send(shortcut.dataset.action);
  } else if (step && !isProjector) {
    const all = [...stage.querySelectorAll(".cl-main [data-action], .cl-steering [data-card]")];
    all.at((all.indexOf(target) + step) % all.length)?.focus();
  } else {
    return;
  }
  event.preventDefault();
}

// Returns whether it found something better than the board itself.
export function refocus(stage, sameControl, isWaiting) {
  const answer = stage.querySelector(".cl-main [data-action], .cl-main input:enabled");
  const onward = !isWaiting && stage.querySelector(".cl-primary[data-action]");
  const target = (sameControl?.offsetParent && sameControl) || answer || onward;
  (target || stage).focus({ preventScroll: true });
  return Boolean(target);
}
