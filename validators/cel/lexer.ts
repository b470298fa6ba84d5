/** The tokens of an expression, and what can be told from them alone. This loads nothing else of CEL. */

export interface Token {
  /** `broken` is a string that is not closed, with all that follows it. */
  readonly kind: 'text' | 'number' | 'word' | 'symbol' | 'broken';
  readonly text: string;
  readonly start: number;
}

/** White space or a comment, a raw string or a string, a number, a word, and a symbol. */
const TOKEN =
  /([\t\n\f\r ]+|\/\/[^\n]*)|([bB]?(?:[rR](?:"""[^]*?"""|'''[^]*?'''|"[^"\n\r]*"|'[^'\n\r]*')|("""|''')(?:[^\\]|\\[^])*?\3|(["'])(?:[^\\\n\r]|\\.)*?\4))|(0x[\da-fA-F]+[uU]?|\d*\.\d+(?:[eE][+-]?\d+)?|\d+(?:[eE][+-]?\d+|[uU])?)|([A-Za-z_]\w*)|&&|\|\||[<>=!]=|[^"']/y;

export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  for (let start = 0; start < source.length; start = TOKEN.lastIndex) {
    TOKEN.lastIndex = start;
    const found = TOKEN.exec(source);
    if (!found) return [...tokens, { kind: 'broken', text: source.slice(start), start }];
    const kind = found[2] ? 'text' : found[5] ? 'number' : found[6] ? 'word' : 'symbol';
    if (!found[1]) tokens.push({ kind, text: found[0], start });
  }
  return tokens;
}

/**
 * For each use of a variable, the field that is selected from it, or "". The name of a field, a word in a string and
 * the key of a new object's field are no use. There are none if the expression declares that name itself, in a macro.
 */
export function referencesTo(variable: string, expression: string): string[] {
  if (!expression.includes(variable)) return [];
  const tokens = tokensOf(expression);
  const at = (i: number): string => tokens[i]?.text ?? '';
  const isField = (i: number): boolean => at(i - 1) === '.' || (at(i - 1) === '?' && at(i - 2) === '.');
  const isKey = (i: number): boolean => at(i + 1) === ':' && /^[{,]$/.test(at(at(i - 1) === '?' ? i - 2 : i - 1));
  const opensMacro = (i: number): boolean =>
    at(i) === '(' && /^(?:all|exists|filter|map|opt\w*Map|sortBy|transform|bind)/.test(at(i - 1));
  const isDeclared = (i: number): boolean =>
    at(i + 1) === ',' && (opensMacro(i - 1) || (opensMacro(i - 3) && at(i - 1) === ','));
  const uses = tokens.flatMap(({ text }, i) => (text === variable && !isField(i) && !isKey(i) ? i : []));
  return uses.some(isDeclared) ? [] : uses.map((i) => (at(i + 1) === '.' && at(i + 3) !== '(' ? at(i + 2) : ''));
}

/** Whether a rule is a transition rule, which compares a value with the one that it replaces. */
export function readsOldSelf(rule: string): boolean {
  return referencesTo('oldSelf', rule).length > 0;
}

const RESERVED =
  /^(?:true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|namespace|package|return|var|void|while)$/;

/** No variable can have such a name. */
export function isReserved(word: string): boolean {
  return RESERVED.test(word);
}
