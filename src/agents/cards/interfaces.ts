import * as z from 'zod';

/** A2A 0.2 and 0.3 are the same on the wire. */
export type Dialect = '1.0' | '0.3';

/** One way to call an agent, as its card declares it. */
export interface CardInterface {
  url: string | undefined;
  /** `JSONRPC`, `HTTP+JSON`, or the name of one that Trustdeck does not speak. */
  binding: string;
  dialect: Dialect;
  tenant: string | undefined;
}

const text = z.string().trim().min(1).optional().catch(undefined);
const version = z.union([z.string(), z.number()]).transform(String).optional().catch(undefined);
const listed = z
  .array(z.object({ url: text, protocolBinding: text, transport: text, protocolVersion: version, tenant: text }))
  .catch([]);
const declarationSchema = z.object({
  url: text,
  preferredTransport: text,
  protocolVersion: version,
  supportedInterfaces: listed,
  additionalInterfaces: listed,
});

function bindingOf(name: string = 'JSONRPC'): string {
  if (/json.?rpc/i.test(name)) return 'JSONRPC';
  return /^(rest|http|http.?json)$/i.test(name) ? 'HTTP+JSON' : name;
}

function dialectOf(declared: string): Dialect {
  return /^v?[1-9]/.test(declared) ? '1.0' : '0.3';
}

export function isSpoken({ binding }: CardInterface): boolean {
  return binding === 'JSONRPC' || binding === 'HTTP+JSON';
}

/** A card's interfaces in its order of preference. One that declares none gets A2A's default, with no address. */
export function interfacesOf(fields: Record<string, unknown>): CardInterface[] {
  const { url, preferredTransport, protocolVersion, supportedInterfaces, additionalInterfaces } =
    declarationSchema.parse(fields);
  const main = { url, transport: preferredTransport };
  const older: z.infer<typeof listed> = url || supportedInterfaces.length === 0 ? [main, ...additionalInterfaces] : [];
  const read = (assumed: string) => (entry: (typeof older)[number]) => ({
    url: entry.url,
    binding: bindingOf(entry.protocolBinding ?? entry.transport),
    dialect: dialectOf(entry.protocolVersion ?? protocolVersion ?? assumed),
    tenant: entry.tenant,
  });
  return [...supportedInterfaces.map(read('1.0')), ...older.map(read('0.3'))];
}
