// Finds what to colour in YAML, half-typed or not. The core is what judges the text.

export interface Token {
  from: number;
  to: number;
  kind: "key" | "string" | "aside";
}

const comment = /#.*/y;
const marker = /(?:^---|^\.\.\.|[-?:])(?=\s|$)/my;
const bracket = /[[\]{}]/y;
const flowSeparator = /[,:]/y;
const quoted = /"(?:\\[^]|[^"\\])*"?|'(?:''|[^'])*'?/y;
const blockHeader = /[|>][-+\d]*(?=\s|$)/y;
const anchorOrTag = /[&!][^\s,[\]{}]*/y;
const plain = /.+?(?=:\s|:$|\s#|$)/my;
const flowPlain = /.+?(?=:[\s,[\]{}]|:$|\s#|[,[\]{}]|$)/my;
const colon = /[ \t]*:/y;

class Scanner {
  readonly tokens: Token[] = [];
  #at = 0;
  #lineStart = 0;
  /** How many brackets are open. */
  #depth = 0;
  /** The column of the last key or dash. A block of text lasts while it is indented further. */
  #parentColumn = 0;

  constructor(readonly text: string) {
    while (this.#at < text.length) this.#readNext();
  }

  #readNext(): void {
    const from = this.#at;
    const first = this.text.charAt(from);
    if (/\s/.test(first)) {
      this.#at++;
      if (first === "\n") this.#startLine();
    } else if (this.#take(comment) || (this.#depth > 0 && this.#take(flowSeparator))) {
      this.#add(from, "aside");
    } else if (this.#take(marker)) {
      if (first === "-") this.#parentColumn = from - this.#lineStart;
      this.#add(from, "aside");
    } else if (this.#take(bracket)) {
      this.#depth = Math.max(this.#depth + ("[{".includes(first) ? 1 : -1), 0);
      this.#add(from, "aside");
    } else if (this.#take(blockHeader)) {
      this.#add(from, "string");
      this.#skipBlock();
    } else if (!this.#take(anchorOrTag)) {
      this.#readScalar();
    }
  }

  /** A bracket that was left open ends with its top-level key. */
  #startLine(): void {
    this.#lineStart = this.#at;
    if (/[\w-]/.test(this.text.charAt(this.#at))) this.#depth = 0;
  }

  #readScalar(): void {
    const from = this.#at;
    const isQuoted = this.#take(quoted);
    if (!isQuoted) this.#take(this.#depth > 0 ? flowPlain : plain);
    colon.lastIndex = this.#at;
    if (colon.test(this.text)) {
      this.#parentColumn = from - this.#lineStart;
      this.#add(from, "key");
    } else if (isQuoted) {
      this.#add(from, "string");
    }
  }

  #skipBlock(): void {
    this.#take(/[ \t]*/y);
    const from = this.#at;
    if (this.#take(comment)) this.#add(from, "aside");
    this.#take(new RegExp(`(?:\\n {${this.#parentColumn + 1}}.*|\\n *(?=\\n))*`, "y"));
  }

  #take(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    if (!pattern.test(this.text)) return false;
    this.#at = pattern.lastIndex;
    return true;
  }

  #add(from: number, kind: Token["kind"]): void {
    this.tokens.push({ from, to: this.#at, kind });
  }
}

/** In order. `text` starts at a line that is not indented. */
export function tokensIn(text: string): Token[] {
  return new Scanner(text).tokens;
}

/** The column at which the line after `line` starts, or null if `line` is blank. */
export function indentAfter(line: string): number | null {
  if (line.trim() === "") return null;
  const tokens = tokensIn(line).filter(({ from }) => line[from] !== "#");
  const lead = /^(?: |- )*/.exec(line)?.[0].length ?? 0;
  const startsWithKey = tokens.some(({ from, kind }) => from === lead && kind === "key");
  const column = startsWithKey ? lead : line.search(/[^ ]/);
  const last = tokens.at(-1);
  const opens = last !== undefined && /^[|>[{]/.test(line.slice(last.from));
  return opens ? column + 2 : column;
}
