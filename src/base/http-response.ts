// The parts of a web Response that callers use. Building the real Response, Headers and ReadableStream for each call
// costs more than the call itself.

export type RawHeaders = Record<string, string | string[] | undefined>;

const utf8 = new TextDecoder();

class ResponseHeaders {
  private readonly raw: RawHeaders;

  constructor(raw: RawHeaders) {
    this.raw = raw;
  }

  get(name: string): string | null {
    const value = this.raw[name.toLowerCase()];
    return Array.isArray(value) ? value.join(', ') : typeof value === 'string' ? value : null;
  }

  has(name: string): boolean {
    return this.get(name) !== null;
  }

  entries(): ArrayIterator<[string, string]> {
    return Object.keys(this.raw)
      .map((name): [string, string] => [name, this.get(name) ?? ''])
      .values();
  }

  [Symbol.iterator](): ArrayIterator<[string, string]> {
    return this.entries();
  }
}

/** A body as it arrives. `for await` reads its chunks; a web stream is made only for `getReader` and `pipeThrough`. */
export class ResponseBody {
  private chunks: Buffer[] = [];
  private ending: { error?: unknown } | undefined;
  private wake: (() => void) | undefined;
  private readonly abandon: () => void;

  constructor(abandon: () => void) {
    this.abandon = abandon;
  }

  push(chunk: Buffer): void {
    if (this.ending) return;
    this.chunks.push(chunk);
    this.wake?.();
  }

  end(ending: { error?: unknown }): void {
    this.ending ??= ending;
    this.wake?.();
  }

  async whole(): Promise<Buffer> {
    while (!this.ending) await this.change();
    const chunks = this.chunks.splice(0);
    if ('error' in this.ending) throw this.ending.error;
    return chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks);
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer> {
    try {
      while (this.chunks.length > 0 || !this.ending) {
        if (this.chunks.length > 0) yield* this.chunks.splice(0);
        else await this.change();
      }
      if ('error' in this.ending) throw this.ending.error;
    } finally {
      await this.cancel();
    }
  }

  cancel(): Promise<void> {
    this.chunks = [];
    if (!this.ending) {
      this.end({});
      this.abandon();
    }
    return Promise.resolve();
  }

  getReader(): ReadableStreamDefaultReader<Uint8Array> {
    return this.webStream().getReader();
  }

  pipeThrough<Out>(transform: TransformStream<Uint8Array, Out>): ReadableStream<Out> {
    return this.webStream().pipeThrough(transform);
  }

  private webStream(): ReadableStream<Uint8Array> {
    const chunks = this[Symbol.asyncIterator]();
    let cancelled = false;
    return new ReadableStream({
      async pull(controller): Promise<void> {
        const next = await chunks.next();
        if (cancelled) return;
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      },
      cancel: (): Promise<void> => {
        cancelled = true;
        return this.cancel();
      },
    });
  }

  private change(): Promise<void> {
    return new Promise((resolve) => (this.wake = resolve));
  }
}

export class HttpResponse {
  readonly url: string;
  readonly status: number;
  readonly statusText: string;
  readonly ok: boolean;
  readonly headers: ResponseHeaders;
  readonly body: ResponseBody;
  redirected: boolean = false;

  constructor(url: string, status: number, statusText: string, headers: RawHeaders, body: ResponseBody) {
    this.url = url;
    this.status = status;
    this.statusText = statusText;
    this.ok = status >= 200 && status < 300;
    this.headers = new ResponseHeaders(headers);
    this.body = body;
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return new Uint8Array(await this.body.whole()).buffer;
  }

  async text(): Promise<string> {
    return utf8.decode(await this.body.whole());
  }

  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }
}
