import type { Part } from '@a2a-js/sdk';
import { count } from '../../base/wording.ts';

const READABLE_FILE = /^text\/|[/+](json|xml|yaml)\b/;

/** ADK marks its model's reasoning, which is not said to the user. */
function isThought({ metadata }: Part): boolean {
  return metadata?.adk_thought === true;
}

export function wordsOf(parts: readonly Part[], separator: string): string {
  return parts
    .flatMap((part) => (part.content?.$case === 'text' && !isThought(part) ? (part.content.value ?? '') : []))
    .join(separator)
    .trim();
}

/** A data or file part, as text that a judge and an operator can read. */
export function attachmentOf({ content, filename, mediaType }: Part): string | undefined {
  const file = (detail: string): string => `[file: ${[filename, mediaType, detail].filter(Boolean).join(', ')}]`;
  switch (content?.$case) {
    case 'data':
      return JSON.stringify(content.value);
    case 'url':
      return file(content.value.startsWith('data:') ? 'inline' : content.value);
    case 'raw': {
      const label = file(count(content.value.length, 'byte'));
      return READABLE_FILE.test(mediaType) ? `${label}\n${content.value.toString()}` : label;
    }
    default:
      return undefined;
  }
}
