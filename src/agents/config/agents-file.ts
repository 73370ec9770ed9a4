import { existsSync } from 'node:fs';
import { type Document, LineCounter, isMap, isNode, isPair, isScalar, parseDocument, visit } from 'yaml';
import type * as z from 'zod';
import { InputError, messageOf } from '../../base/errors.ts';
import { nearestName } from '../../base/nearest-name.ts';
import { readTextFile } from '../../base/text-file.ts';
import { type AgentDefinition, agentDefinitionSchema } from './settings.ts';

export const AGENTS_FILE = 'agents.yaml';
const LIMIT_MIB = 1;
const KEYS = Object.keys(agentDefinitionSchema.shape);
const SEE_DOCS = 'docs/agents.md describes each key.';

interface Fault {
  path: PropertyKey[];
  cause: string;
  advice: string;
}

function faultOf(issue: z.core.$ZodIssue): Fault {
  if (issue.code !== 'unrecognized_keys') {
    const cause = issue.message.replace(/^Invalid \w+: /, '');
    return { path: issue.path, cause: `has a bad ${issue.path.join('.') || 'entry'}: ${cause}`, advice: SEE_DOCS };
  }
  const [key = ''] = issue.keys;
  const nearest = nearestName(key.toLowerCase(), KEYS);
  return {
    path: [...issue.path, key],
    cause: `has an unknown key "${key}"`,
    advice: nearest ? `Did you mean "${nearest}"?` : `The keys are ${KEYS.join(', ')}.`,
  };
}

/** Where the deepest key of `path` that exists begins. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of path) {
    const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.source === key) : undefined;
    if (!isNode(pair?.key)) break;
    offset = pair.key.range?.[0] ?? offset;
    node = pair.value;
  }
  return offset;
}

/** An entry may be just its URL, and a key left blank is a key not given. */
function asMapping(entry: unknown): unknown {
  if (typeof entry === 'string') return { url: entry };
  if (entry === null) return {};
  if (typeof entry !== 'object' || Array.isArray(entry)) return entry;
  const given = Object.entries(entry).filter(([, value]) => value !== null);
  return Object.fromEntries(given.map(([key, value]) => [key, key === 'versions' ? asVersions(value) : value]));
}

function asVersions(versions: unknown): unknown {
  if (typeof versions !== 'object' || versions === null || Array.isArray(versions)) return versions;
  return Object.fromEntries(Object.entries(versions).map(([name, entry]) => [name, asMapping(entry)]));
}

/** A version `1.10` or a header `007` stays as it was typed. Only a request's template holds real numbers. */
function keepSpelling(document: Document): void {
  visit(document, {
    Pair: (_, { key }, path) =>
      isScalar(key) && key.value === 'request' && path.some(isPair) ? visit.SKIP : undefined,
    Scalar(_, node) {
      if (typeof node.value === 'number' || typeof node.value === 'boolean') node.value = node.source;
    },
  });
}

/** Many people put the list under an `agents:` heading. */
function dropHeading(document: Document): void {
  const inner = document.get('agents');
  const isAlone = isMap(document.contents) && document.contents.items.length === 1;
  if (isAlone && isMap(inner) && !KEYS.some((key) => inner.has(key))) document.contents = inner;
}

/** YAML copied from a web page has no-break spaces, and the parser takes no lone carriage return for a line's end. */
function plainlySpaced(yaml: string): string {
  return yaml.replace(/\r\n?/g, '\n').replace(/^[ \u00a0]+|:\u00a0/gm, (found) => found.replaceAll('\u00a0', ' '));
}

function valueOf(document: Document): unknown {
  try {
    return document.toJS() ?? {};
  } catch (error) {
    throw new InputError(`${AGENTS_FILE} cannot be read: ${messageOf(error)}.`, 'Check its anchors and aliases.');
  }
}

/** The agents of the current folder's `agents.yaml`, by name. */
export function readAgentsFile(): Map<string, AgentDefinition> {
  const file = [AGENTS_FILE, 'agents.yml'].find((name) => existsSync(name));
  if (file === undefined) return new Map();
  const lineCounter = new LineCounter();
  // Pretty errors quote the line, which may hold a token.
  const options = { lineCounter, prettyErrors: false, merge: true, stringKeys: true, logLevel: 'error' } as const;
  const document = parseDocument(plainlySpaced(readTextFile(file, LIMIT_MIB)), options);
  const at = (offset: number): string => `${file}, line ${lineCounter.linePos(offset).line}`;
  const [broken] = document.errors;
  if (broken) {
    throw new InputError(
      `${at(broken.pos[0])}: this is not valid YAML. ${broken.message.replace(/: .*/s, '')}.`,
      'Indent with spaces, give each name once, and put quotes round a value that holds ": ", "#" or braces.',
    );
  }
  dropHeading(document);
  keepSpelling(document);
  const entries = valueOf(document);
  if (typeof entries !== 'object' || entries === null || Array.isArray(entries)) {
    throw new InputError(`${at(0)}: expected names of agents.`, 'Write one a line: my_agent: http://localhost:8000');
  }
  return new Map(
    Object.entries(entries).map(([name, entry]) => {
      const parsed = agentDefinitionSchema.safeParse(asMapping(entry));
      if (parsed.success) return [name, parsed.data];
      const [fault] = parsed.error.issues.map(faultOf);
      const place = at(offsetOf(document, [name, ...(fault?.path ?? [])]));
      throw new InputError(`${place}: "${name}" ${fault?.cause}.`, fault?.advice);
    }),
  );
}
