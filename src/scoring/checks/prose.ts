const MOST_DEPTH = 6;

function linesOf(value: unknown, key: string, depth: number): string[] {
  if (typeof value === 'object' && value !== null && depth < MOST_DEPTH) {
    return Object.entries(value).flatMap(([name, inner]) =>
      linesOf(inner, Array.isArray(value) ? key : name, depth + 1),
    );
  }
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return [/\S \S+ \S|[.!?]$/.test(text) ? text : `${key}: ${text}`];
}

/** Many agents wrap their words in JSON. This gives the sentences in it as they are, and each other field as `name: value`. */
export function proseOf(reply: string): string {
  const json = /^\s{0,20}(?:```json\s*)?(?=\{)/.exec(reply);
  if (json === null) return reply;
  try {
    return linesOf(JSON.parse(reply.slice(json[0].length).trimEnd().replace(/```$/, '')), '', 0).join('\n');
  } catch {
    return reply;
  }
}
