const SECRET_VARIABLE = /(API_KEY|_TOKEN|_PASSWORD|_SECRET)$/;
// Shorter values, such as a local server's "none", would blank out ordinary words.
const SHORTEST_SECRET = 8;

// So would a stand-in such as "password" or "anything", in a variable that nobody has pointed us to.
const PLAIN_WORD = /^[A-Za-z][a-z]{0,11}$/;

let secrets: Set<string> | undefined;

function knownSecrets(): Set<string> {
  secrets ??= new Set(
    Object.entries(process.env).flatMap(([name, value = '']) =>
      SECRET_VARIABLE.test(name) && value.length >= SHORTEST_SECRET && !PLAIN_WORD.test(value) ? [value] : [],
    ),
  );
  return secrets;
}

/** Marks a credential, so that it is never written or printed, even where an agent echoes it. */
export function registerSecret(value: string): void {
  if (value.length >= SHORTEST_SECRET) knownSecrets().add(value).add(JSON.stringify(value).slice(1, -1));
}

export function redact(text: string): string {
  let redacted = text;
  for (const secret of knownSecrets()) redacted = redacted.replaceAll(secret, '[redacted]');
  return redacted;
}
