import { unescape } from 'node:querystring';
import { InputError } from '../../base/errors.ts';
import { registerSecret } from '../../base/secrets.ts';
import { namesSecret, withVariables } from '../config/variables.ts';

/** Headers, and the only origins that may see them: those that the user named. */
export interface Access {
  headers: Record<string, string>;
  origins: string[];
}

function headerValue(name: string, written: string): string {
  const value = withVariables(written, `headers.${name}`).trim();
  if (/[^\t\x20-\x7e\xa0-\xff]/.test(value)) {
    throw new InputError(
      `The header ${name} holds a line break or a character that HTTP does not allow.`,
      'Check its value in agents.yaml, and the variables that it uses.',
    );
  }
  if (namesSecret(name)) registerSecret(value.replace(/^\w+ +/, ''));
  return value;
}

/** A user and password in one of `urls` become Basic authentication. */
export function accessTo(urls: URL[], written: Record<string, string> = {}): Access {
  const headers: Record<string, string> = {};
  for (const { username, password } of urls) {
    if (!username && !password) continue;
    const basic = Buffer.from(unescape(`${username}:${password}`)).toString('base64');
    [basic, unescape(password)].forEach(registerSecret);
    headers.authorization = `Basic ${basic}`;
  }
  for (const [name, value] of Object.entries(written)) headers[name.toLowerCase()] = headerValue(name, value);
  return { headers, origins: urls.map((url) => url.origin) };
}
