import { type Block, type Text, inlinesOf } from '../document.ts';
import { type Content, type Markup, markup } from '../markup.ts';

function inline(text: Text): Content {
  return inlinesOf(text).map((part) => {
    if (typeof part === 'string') return part;
    return 'code' in part ? markup`<code>${part.code}</code>` : markup`<strong>${part.strong}</strong>`;
  });
}

function rendered(block: Block): Markup {
  switch (block.kind) {
    case 'heading':
      return markup`<h${block.level}>${block.text}</h${block.level}>`;
    case 'paragraph':
      return markup`<p>${inline(block.text)}</p>`;
    case 'list':
      return markup`<ul>${block.items.map((item) => markup`<li>${inline(item)}</li>`)}</ul>`;
    case 'checklist':
      return markup`<ul>${block.items.map(({ done, text }) => markup`<li>${done ? '☑' : '☐'} ${inline(text)}</li>`)}</ul>`;
    case 'table': {
      const head = block.headings.map((title) => markup`<th scope="col">${title}</th>`);
      const body = block.rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${inline(cell)}</td>`)}</tr>`);
      return markup`<div class="scroll"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
    }
    case 'quote':
      return markup`<p class="notice"><strong>${block.speaker}:</strong> ${block.text}</p>`;
    case 'commands':
      return markup`<pre>${block.lines.join('\n')}</pre>`;
  }
}

export const blocksHtml = (blocks: readonly Block[]): Content => blocks.map(rendered);
