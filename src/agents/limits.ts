export const MAX_CARD_MIB = 2;
/** One HTTP response, or one whole stream. It leaves room for files sent inline. */
export const MAX_RESPONSE_MIB = 16;
export const MAX_REPLY_CHARACTERS = 1_000_000;
export const MAX_NESTING = 200;
export const MAX_REDIRECTS = 5;

/** Whether JSON text nests deeper than recursive code can safely walk. */
export function nestsTooDeep(json: string): boolean {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < json.length && depth <= MAX_NESTING; at++) {
    const character = json[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === '\\' ? 1 : 0;
    else if (character === '{' || character === '[') depth++;
    else if (character === '}' || character === ']') depth--;
  }
  return depth > MAX_NESTING;
}
