import { stripVTControlCharacters } from 'node:util';

const CONTROLS = /(?!\n)[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Text from a user or an agent, with nothing left that a terminal would act on. Line breaks stay. */
export function safeText(text: string): string {
  return stripVTControlCharacters(text).replaceAll('\t', '  ').replace(CONTROLS, '');
}

/** `safeText` on a single line. */
export function safeLine(text: string): string {
  return safeText(text).replace(/\s+/g, ' ').trim();
}

/** A name that is safe as one path segment on any file system. */
export function safeFileName(name: string): string {
  const plain = name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-');
  return Array.from(plain).slice(0, 40).join('').replace(/^-|-$/g, '') || 'unnamed';
}
