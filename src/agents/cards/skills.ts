import * as z from 'zod';
import { count } from '../../base/wording.ts';
import type { Skill } from '../profile.ts';

const text = z.union([z.string().trim(), z.number().transform(String)]).catch('');
const texts = z
  .union([z.array(z.unknown()), z.string().transform((one) => [one])])
  .catch([])
  .transform((items) => items.map((item) => (typeof item === 'string' ? item.trim() : JSON.stringify(item))))
  .transform((items) => items.filter((item) => item !== '' && item !== 'null'));
const fieldsSchema = z.object({
  id: text,
  name: text,
  description: text,
  tags: texts,
  examples: texts,
  example: texts,
});

/** Some cards key their skills by id instead of listing them. */
function listOf(declared: unknown, warnings: string[]): unknown[] {
  if (Array.isArray(declared)) return declared;
  if (declared === undefined || declared === null) return [];
  warnings.push('"skills" is not a list.');
  if (typeof declared !== 'object') return [];
  return Object.entries(declared).map(([id, skill]) =>
    typeof skill === 'string' ? { id, description: skill } : { id, ...skill },
  );
}

/** Reads all that can be read of a card's skills, and adds their faults to `warnings`. */
export function readSkills(declared: unknown, warnings: string[]): Skill[] {
  const faults = new Map<string, number>();
  const note = (fault: string): unknown => faults.set(fault, (faults.get(fault) ?? 0) + 1);
  const ids = new Set<string>();
  const skills = listOf(declared, warnings).flatMap((entry, index): Skill[] => {
    const fields = fieldsSchema.safeParse(typeof entry === 'string' ? { id: entry, name: entry } : entry).data;
    if (!fields || !(fields.id || fields.name || fields.description)) {
      note('with nothing to read, left out');
      return [];
    }
    if (typeof entry === 'string') note('given as a bare name, not an object');
    else {
      for (const key of ['id', 'name', 'description', 'tags'] as const) {
        if (fields[key].length === 0) note(`with no ${key}`);
      }
    }
    let id = fields.id || fields.name || `skill-${index + 1}`;
    if (ids.has(id)) {
      note('with the id of an earlier one');
      id = `${id}-${index + 1}`;
    }
    ids.add(id);
    const { name, description, tags, examples, example } = fields;
    return [{ id, name: name || id, description, tags, examples: [...examples, ...example] }];
  });
  for (const [fault, n] of faults) warnings.push(`The card has ${count(n, 'skill')} ${fault}.`);
  if (skills.length === 0) warnings.push('The card declares no skills, so only its description says what is in scope.');
  return skills;
}
