import { redact } from './secrets.ts';

/** JSON leaves C1 controls bare, and terminals act on them. */
export function jsonLine(value: unknown): string {
  return `${redact(JSON.stringify(value)).replace(/[\u007f-\u009f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)}\n`;
}
