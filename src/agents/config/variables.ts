import { InputError } from '../../base/errors.ts';
import { registerSecret } from '../../base/secrets.ts';

const SECRET_NAME = /key|token|secret|pass|auth|credential|cookie|signature/i;
const REFERENCE = /\$\{(\w+)(?::-([^}]*))?\}|(?<!\S)\$([A-Z][A-Z\d_]+)$/g;

/** Whether a header, field or variable of this name is likely to hold a credential. */
export function namesSecret(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** The value of an environment variable that the key `usedBy` names. */
export function variable(name: string, usedBy: string, fallback?: string): string {
  const value = process.env[name]?.trim();
  if (!value && fallback !== undefined) return fallback;
  if (!value) {
    throw new InputError(
      `The variable ${name} is not set, and "${usedBy}" in agents.yaml needs it.`,
      `Export ${name}, or add it to .env in this folder.`,
    );
  }
  if (namesSecret(name) || namesSecret(usedBy) || usedBy.startsWith('headers')) registerSecret(value);
  return value;
}

/** Replaces each `${NAME}` or `${NAME:-fallback}` in `text` from the environment, and a `$NAME` that is its last word. */
export function withVariables(text: string, usedBy: string): string {
  return text.replace(REFERENCE, (_, name?: string, fallback?: string, bare: string = '') =>
    variable(name ?? bare, usedBy, fallback),
  );
}
