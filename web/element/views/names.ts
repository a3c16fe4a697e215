// Long names have much in common, and the part that differs is the one to show.

/** For each of `names`, what is left of it once the starts and ends that most others share have given way to "…". */
export function shortNames(names: string[], room: number): (name: string) => string {
  const sharers = new Map<string, number>();
  const wordsOf = (name: string) => name.split(/(?<=[-.])/);
  const startTo = (words: string[], at: number) => `^${words.slice(0, at + 1).join("")}`;
  const endFrom = (words: string[], at: number) => `${words.slice(at).join("")}$`;
  for (const words of [...new Set(names)].map(wordsOf)) {
    for (const part of words.flatMap((_, at) => [startTo(words, at), endFrom(words, at)])) {
      sharers.set(part, (sharers.get(part) ?? 0) + 1);
    }
  }

  return (name) => {
    const words = wordsOf(name);
    const shares = words.map((_, at) =>
      Math.max(sharers.get(startTo(words, at)) ?? 1, sharers.get(endFrom(words, at)) ?? 1),
    );
    let short = name;
    for (const most of [...new Set(shares)].sort((left, right) => right - left).slice(1)) {
      if (short.length <= room) break;
      const [first, last] = [shares.findIndex((each) => each <= most), shares.findLastIndex((each) => each <= most)];
      const kept = words.slice(first, last + 1).join("");
      short = (first > 0 ? "…" : "") + (last + 1 < words.length ? `${kept.slice(0, -1)}…` : kept);
    }
    return short;
  };
}
