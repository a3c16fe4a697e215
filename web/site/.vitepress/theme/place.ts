// A page has the same blocks in every language, though not at the same heights.

/** A goal's reason comes and goes, and so is not among them. */
const blockSelector = "main :is(h1, h2, h3, p:not(.why), li, tr, .step, .tries)";

const blocks = () => [...document.querySelectorAll(blockSelector)];
const folds = () => [...document.querySelectorAll("details")];

/** Notes where the reader is, and what they have unfolded. The result finds that place again in a translation. */
export function markPlace(): () => void {
  const wereOpen = folds().map(({ open }) => open);
  const tops = blocks().map((block) => block.getBoundingClientRect().top);
  const first = scrollY === 0 ? -1 : tops.findIndex((top) => top > 0);
  return () => {
    for (const [index, fold] of folds().entries()) fold.open = wereOpen[index] ?? false;
    const block = blocks()[first];
    if (block) scrollBy(0, block.getBoundingClientRect().top - (tops[first] ?? 0));
  };
}
