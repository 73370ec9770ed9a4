import type { Part } from '@a2a-js/sdk';
import { count } from '../../base/wording.ts';
import { inBandSteps } from '../../traces/in-band.ts';
import type { Step } from '../../traces/trace.ts';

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

export function toolStepsOf(parts: readonly Part[]): Step[] {
  const data = parts.flatMap(({ content, metadata }) =>
    content?.$case === 'data' ? { data: content.value, metadata } : [],
  );
  return data.length === 0 ? [] : inBandSteps(data);
}

/** A data or file part, as text that a judge and an operator can read. A tool call is a step instead. */
export function attachmentOf(part: Part): string | undefined {
  const { content, filename, mediaType } = part;
  const file = (detail: string): string => `[file: ${[filename, mediaType, detail].filter(Boolean).join(', ')}]`;
  switch (content?.$case) {
    case 'data':
      return toolStepsOf([part]).length > 0 ? undefined : JSON.stringify(content.value);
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
