// Reading a provider's answer, the same for every provider.
import type * as z from 'zod';
import type { Structured, Usage } from './model.ts';
import { NO_USAGE } from './prices.ts';
import { CallRefused } from './provider-error.ts';

/** The most that one answer may hold, after decompression. */
export const MOST_ANSWER_BYTES = 8 * 2 ** 20;
/** Room for a model's own thinking, which counts against its output limit and is billed only as used. */
export const THINKING_TOKENS = 8192;

export const REFUSED = 'The model refused to answer.';
export const CUT_OFF = "The model's answer was cut off at its length limit.";

/** The provider's envelope, checked. A wrong one is a fault of the service, not of the model. */
export function envelope<Shape>(schema: z.ZodType<Shape>, body: unknown): Shape {
  const parsed = schema.safeParse(body);
  if (!parsed.success) throw new Error("its answer is not in the API's format");
  return parsed.data;
}

/** Claude does not promise the capitalisation of an enum's value, so each that differs only in that is put right. */
function recased(json: unknown, issues: readonly z.core.$ZodIssue[]): unknown {
  for (const issue of issues) {
    const key = issue.path.at(-1);
    if (issue.code !== 'invalid_value' || key === undefined) continue;
    const holder: object = issue.path
      .slice(0, -1)
      .reduce<object>((value, step) => Reflect.get(value, step), json as object);
    const given: unknown = Reflect.get(holder, key);
    if (typeof given !== 'string') continue;
    const meant = issue.values.find((value) => String(value).toLowerCase() === given.toLowerCase());
    if (meant !== undefined) Reflect.set(holder, key, meant);
  }
  return json;
}

export function structuredFrom<Value>(text: string, schema: z.ZodType<Value>, usage: Usage): Structured<Value> {
  let json: unknown;
  try {
    // A server that ignores the schema may still give JSON, in a Markdown fence.
    json = JSON.parse(/^\s*```(?:json)?([^]*)```\s*$/.exec(text)?.[1] ?? text);
  } catch {
    return { usage, failure: "The model's answer is not JSON." };
  }
  const exact = schema.safeParse(json);
  const parsed = exact.success ? exact : schema.safeParse(recased(json, exact.error.issues));
  if (parsed.success) return { usage, value: parsed.data };
  const place = parsed.error.issues[0]?.path.join('.');
  return { usage, failure: `The model's answer does not fit the schema${place ? ` at ${place}` : ''}.` };
}

/** For `catch`: a call that the provider would not serve is one more answer without a value. */
export function failureIfRefused(error: unknown): Structured<never> {
  if (error instanceof CallRefused) return { usage: NO_USAGE, failure: error.message };
  throw error;
}

/** Remembers what `convert` makes of each schema, as converting costs more than a call does. */
export function perSchema<Converted>(convert: (schema: z.ZodType) => Converted): (schema: z.ZodType) => Converted {
  const known = new WeakMap<z.ZodType, Converted>();
  return (schema) => {
    const converted = known.get(schema) ?? convert(schema);
    known.set(schema, converted);
    return converted;
  };
}
