// Moves cards between two drawings of a board. It knows positions, never rules.

const FLIGHT = { duration: 320, easing: "cubic-bezier(.2,.7,.3,1)" };

function centre(element) {
  const box = element.getBoundingClientRect();
  return { x: box.left + box.width / 2, y: box.top + box.height / 2, width: box.width };
}

function offset(from, to, scale) {
  return `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${scale})`;
}

function survey(root) {
  const spots = new Map();
  for (const card of root.querySelectorAll("[data-card]:not(.cl-steering *), [data-token]")) {
    // A card that is shown twice has no one place to come from.
    const code = card.dataset.card ?? card.dataset.token;
    spots.set(code, spots.has(code) ? null : { card, ...centre(card) });
  }
  return spots;
}

function sweepAway(root, spot) {
  const plate = root.querySelector(`[data-seat="${spot.card.dataset.to}"]`);
  if (!plate) return;
  const ghost = document.createElement("span");
  ghost.className = "cl-card cl-ghost";
  ghost.style.width = `${spot.width}px`;
  ghost.append(spot.card.firstElementChild);
  root.append(ghost);
  const here = centre(ghost);
  const frames = [
    { transform: offset(spot, here, 1), opacity: 1 },
    { transform: offset(centre(plate), here, 0.35), opacity: 0 },
  ];
  ghost.animate(frames, { duration: 450, easing: "ease-in" }).onfinish = () => ghost.remove();
}

export function withMotion(root, redraw) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return redraw();
  const before = survey(root);
  redraw();
  if (!before.size) return; // measuring would make each new board lay the whole page out
  const after = survey(root);
  for (const [code, now] of after) {
    if (!now) continue;
    const plate = root.querySelector(`[data-seat="${now.card.dataset.from}"]`);
    const then = before.get(code) ?? (plate ? { ...centre(plate), width: 20 } : null);
    if (then && Math.hypot(then.x - now.x, then.y - now.y) > 2) {
      const start = offset(then, now, then.width / now.width);
      now.card.animate([{ transform: start }, { transform: "none" }], FLIGHT);
    }
  }
  for (const [code, then] of before) {
    if (then?.card.dataset.to && !after.has(code)) sweepAway(root, then);
  }
}
