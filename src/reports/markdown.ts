import { safeLine, safeText } from '../base/safe-text.ts';
import { type Block, type Inline, type Text, clipped, inlinesOf } from './document.ts';

const LONGEST_TEXT = 1500;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

// All that GitHub acts on within a line. An underscore inside a word and a dollar before a digit start nothing.
const MARKUP = /[\\`*[\]|~#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|\$(?!\d)|:(?=\/\/|[\w+-]+:)|(?<=www)\./giu;

function escaped(text: string): string {
  return (
    text
      .replace(MARKUP, '\\$&')
      .replace(/[&>]|<(?! )/g, (sign) => ENTITIES[sign] ?? sign)
      // No escape stops a mention or a mail link, but a word joiner does.
      .replace(/@(?=\w)/g, '@&#8288;')
  );
}

/** Keeps a line from opening a list or a rule, or making a heading or a table of the line above. */
function asOwnLine(line: string): string {
  return line.replace(/^[-+=:]/, '\\$&').replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

function fenceFor(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

function inline(part: Inline): string {
  if (typeof part === 'string') return escaped(clipped(safeText(part).replace(/\s+/g, ' '), LONGEST_TEXT));
  if ('strong' in part) return `**${inline(safeLine(part.strong))}**`;
  const code = clipped(safeLine(part.code), LONGEST_TEXT);
  // Renderers disagree on these inside a code span, above all in a table.
  return /^$|[`|<\\]/.test(code) ? escaped(code) : `\`${code}\``;
}

const line = (text: Text): string => asOwnLine(inlinesOf(text).map(inline).join('').trim());
const tableRow = (cells: readonly Text[]): string =>
  `| ${cells.map((cell) => inlinesOf(cell).map(inline).join('')).join(' | ')} |`;

function quoted(speaker: string, text: string): string {
  const lines = clipped(safeText(text), LONGEST_TEXT).split('\n').map(line).filter(Boolean);
  return `> ${inline({ strong: `${speaker}:` })} ${lines.join('  \n> ') || '(empty)'}`;
}

function rendered(block: Block): string {
  switch (block.kind) {
    case 'heading':
      return `${'#'.repeat(block.level)} ${line(block.text)}`;
    case 'paragraph':
      return line(block.text);
    case 'list':
      return block.items.map((item) => `- ${line(item)}`).join('\n');
    case 'checklist':
      return block.items.map(({ done, text }) => `- [${done ? 'x' : ' '}] ${line(text)}`).join('\n');
    case 'table':
      return [block.headings, block.headings.map(() => '---'), ...block.rows].map(tableRow).join('\n');
    case 'quote':
      return quoted(block.speaker, block.text);
    case 'commands': {
      const script = block.lines.map(safeLine).join('\n');
      return `${fenceFor(script, 3)}sh\n${script}\n${fenceFor(script, 3)}`;
    }
  }
}

/** GitHub-flavoured Markdown, in which no text of a user or an agent can become markup. */
export function markdown(blocks: readonly Block[]): string {
  return `${blocks.map(rendered).join('\n\n')}\n`;
}
