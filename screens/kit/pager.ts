import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { InputError } from '../../src/base/errors.ts';
import { safeText } from '../../src/base/safe-text.ts';

const NOT_FOUND = 127;

/** Shows text in the user's pager, and waits for it to close. A run goes on meanwhile. */
export async function showInPager(text: string): Promise<void> {
  const command = process.env.PAGER || 'less';
  const pager = spawn(command, { shell: true, stdio: ['pipe', 'inherit', 'inherit'] });
  // Closing the pager before the end is no fault.
  pager.stdin.on('error', () => {}).end(safeText(text));
  const [code] = await once(pager, 'exit');
  if (code === NOT_FOUND) throw new InputError(`The pager "${command}" was not found.`, 'Set $PAGER.');
}

/** The OSC 52 sequence that puts text on the clipboard. */
export function clipboardSequence(text: string): string {
  return `\x1b]52;c;${Buffer.from(safeText(text)).toString('base64')}\x07`;
}
