import { diffArrays } from 'diff';
import * as z from 'zod';

const CLAUSE_START = new RegExp(
  [
    // A new line, unless it carries on in lower case from a line that was long enough to have been wrapped.
    /(?<=\S)(?=[ \t\r]*\n)(?!(?<=.{60})(?<![.!?])[ \t\r]*\n[ \t]*\p{Ll})/u,
    // A new sentence. A list's number and an abbreviation do not end one.
    /(?<=[.!?]["”')]?)(?<!^[ \t]*\d+\.|\b(?:e\.g|i\.e|vs|Mrs?|Ms|Dr)\.)(?=[ \t]+[^\s\p{Ll}])/u,
    /(?<=[。！？])(?=\S)/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'mu',
);
const LIST_MARK = /^\s*(?:[-*•+]|\d+[.)])\s+/;
/** Two clauses that share this much of their words are one clause, reworded. */
const LEAST_LIKENESS = 0.5;
/** Prompts further apart than this are one rewrite, as lining them up would be slow and tell nothing. */
const MOST_EDITS = 1000;
const LONGEST_QUOTE = 600;

/** One difference between two prompts, which can be undone alone. */
export const editSchema = z.object({
  kind: z.enum(['dropped', 'added', 'reworded', 'moved']),
  /** The clause in the baseline's prompt, and in the candidate's. */
  before: z.string().optional(),
  after: z.string().optional(),
});
export type Edit = z.infer<typeof editSchema>;

/** A clause as written, with the space before it, in one prompt or both. */
interface Piece {
  text: string;
  side: 'both' | 'before' | 'after';
  edit?: Edit;
}

const wordingOf = (text: string): string => text.replace(LIST_MARK, '').replace(/\s+/g, ' ').trim();
const wordsOf = (text: string): Set<string> =>
  new Set(
    wordingOf(text)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu),
  );

export const clausesOf = (prompt: string): string[] =>
  prompt
    .trimEnd()
    .split(CLAUSE_START)
    .filter((clause) => clause.trim() !== '');

function likeness(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared += 1;
  return (2 * shared) / (a.size + b.size || 1);
}

/** Joins each removed clause to the added one most like it, likest first. */
function joinRewordings(pieces: readonly Piece[]): void {
  const on = (side: Piece['side']): { piece: Piece; words: Set<string> }[] =>
    pieces.filter((piece) => piece.side === side).map((piece) => ({ piece, words: wordsOf(piece.text) }));
  const added = on('after');
  const matches = on('before').flatMap((old) =>
    added
      .map(({ piece, words }) => ({ was: old.piece, is: piece, alike: likeness(old.words, words) }))
      .filter(({ alike }) => alike >= LEAST_LIKENESS),
  );
  for (const { was, is } of matches.sort((a, b) => b.alike - a.alike)) {
    if (was.edit || is.edit) continue;
    const [before, after] = [wordingOf(was.text), wordingOf(is.text)];
    was.edit = is.edit = { kind: before === after ? 'moved' : 'reworded', before, after };
  }
}

function piecesOf(before: string, after: string): Piece[] {
  const texts = { before: clausesOf(before), after: clausesOf(after) };
  const runs = diffArrays(texts.before.map(wordingOf), texts.after.map(wordingOf), { maxEditLength: MOST_EDITS });
  if (!runs) {
    const edit: Edit = { kind: 'reworded', before, after };
    return [
      { text: before, side: 'before', edit },
      { text: after, side: 'after', edit },
    ];
  }
  return runs.flatMap((run) => {
    const [old, current] = [
      texts.before.splice(0, run.added ? 0 : run.count),
      texts.after.splice(0, run.removed ? 0 : run.count),
    ];
    const side = run.removed ? 'before' : run.added ? 'after' : 'both';
    return (run.removed ? old : current).map((text): Piece => ({ text, side }));
  });
}

/** The edits that lead from one prompt to another. Spacing and the numbering of lists are not edits. */
export class PromptChange {
  readonly edits: Edit[];
  private readonly before: string;
  private readonly after: string;
  private readonly pieces: Piece[];

  constructor(before: string, after: string) {
    this.before = before;
    this.after = after;
    this.pieces = piecesOf(before, after);
    joinRewordings(this.pieces);
    for (const piece of this.pieces) {
      if (piece.side === 'before') piece.edit ??= { kind: 'dropped', before: wordingOf(piece.text) };
      if (piece.side === 'after') piece.edit ??= { kind: 'added', after: wordingOf(piece.text) };
    }
    this.edits = [...new Set(this.pieces.flatMap((piece) => piece.edit ?? []))];
  }

  /** The candidate's prompt, with the given edits undone. */
  promptWithout(undone: readonly Edit[]): string {
    if (undone.length === 0) return this.after;
    if (undone.length === this.edits.length) return this.before;
    const kept = this.pieces.filter(({ side, edit }) => !edit || undone.includes(edit) === (side === 'before'));
    return `${kept
      .map(({ text }) => (/^\s/.test(text) ? text : `\n${text}`))
      .join('')
      .trimStart()}\n`;
  }
}

export function describeEdit({ kind, before, after }: Edit): string {
  const quote = (text: string = ''): string =>
    `"${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}"`;
  return kind === 'reworded' ? `reworded ${quote(before)} as ${quote(after)}` : `${kind} ${quote(before ?? after)}`;
}
