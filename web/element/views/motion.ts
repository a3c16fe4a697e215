// Shows what a redraw changed. A pod never moves between nodes: one fades away, and another comes from the tray.

/** With more pods than this on the screen, motion would only be noise. */
export const mostPods = 300;
const timing = { duration: 480, easing: "cubic-bezier(.3, 0, .1, 1)" };

interface Place {
  chip: HTMLElement;
  x: number;
  y: number;
}

export function withMotion(stage: HTMLElement, redraw: () => void): void {
  const picture = stage.querySelector<HTMLElement>(".picture");
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const before = picture && !isCalm ? placesIn(picture) : undefined;
  redraw();
  const after = picture && before && placesIn(picture);
  const tray = picture?.querySelector<HTMLElement>(".tray .pods");
  if (!after || !tray) return;

  let arrivals = 0;
  for (const [uid, to] of after) {
    const from = before.get(uid);
    if (from) glide(to, from);
    else arrive(to, placeOf(tray), Math.min(arrivals++ * 50, 600));
  }
  for (const [uid, place] of before) if (!after.has(uid)) fade(picture, place);
}

/** Offsets are from the picture, and take no notice of an animation that is under way. */
function placeOf(chip: HTMLElement): Place {
  return { chip, x: chip.offsetLeft, y: chip.offsetTop };
}

function placesIn(picture: HTMLElement): Map<string | undefined, Place> | undefined {
  const chips = [...picture.querySelectorAll<HTMLElement>("[data-uid]")];
  return chips.length > mostPods ? undefined : new Map(chips.map((chip) => [chip.dataset.uid, placeOf(chip)]));
}

function shift(to: Place, from: Place): string {
  return `${from.x - to.x}px ${from.y - to.y}px`;
}

/** A chip that is still the same element has only been pushed aside, along with its node. */
function glide(to: Place, from: Place): void {
  if (to.chip !== from.chip) to.chip.animate({ translate: [shift(to, from), "0 0"] }, timing);
}

function arrive(to: Place, tray: Place, delay: number): void {
  to.chip.animate(
    { translate: [shift(to, tray), "0 0"], opacity: [0, 1, 1, 1] },
    { ...timing, delay, fill: "backwards" },
  );
}

function fade(picture: HTMLElement, { chip, x, y }: Place): void {
  const ghost = chip.cloneNode(true) as HTMLElement;
  delete ghost.dataset.uid;
  Object.assign(ghost, { inert: true, ariaHidden: "true" });
  Object.assign(ghost.style, { position: "absolute", left: `${x}px`, top: `${y}px` });
  picture.append(ghost);
  ghost.animate({ opacity: [1, 0], translate: ["0 0", "0 18px"], scale: [1, 0.7] }, timing).onfinish = () => {
    ghost.remove();
  };
}
