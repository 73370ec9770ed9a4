import type { Transform } from 'node:stream';
import { constants, createBrotliDecompress, createUnzip } from 'node:zlib';
import type { Dispatcher } from 'undici';
import { codeOf } from './errors.ts';
import { HttpError } from './http-error.ts';
import { HttpResponse, type RawHeaders, ResponseBody } from './http-response.ts';
import { duration } from './wording.ts';

const LINGER_MS = 250;

export interface Limits {
  signal: AbortSignal | null | undefined;
  maxBytes: number;
  timeoutMs: number | undefined;
}

// The flush lets an empty body pass, as an answer to HEAD has.
function decompressor(encoding: string | null): Transform | undefined {
  if (encoding === null) return undefined;
  if (/^br$/i.test(encoding)) return createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH });
  return /^((x-)?gzip|deflate)$/i.test(encoding) ? createUnzip({ finishFlush: constants.Z_SYNC_FLUSH }) : undefined;
}

/** One request and its answer, as undici's dispatcher reports them. */
export class Exchange implements Dispatcher.DispatchHandler {
  readonly response: Promise<HttpResponse>;
  private resolve!: (response: HttpResponse) => void;
  private reject!: (error: unknown) => void;
  private readonly url: URL;
  private readonly limits: Limits;
  private readonly body = new ResponseBody(() => this.letGo());
  private timer: NodeJS.Timeout | undefined;
  private controller: Dispatcher.DispatchController | undefined;
  private decompressing: Transform | undefined;
  private receivedBytes: number = 0;
  private decompressedBytes: number = 0;
  private over: boolean = false;

  constructor(url: URL, limits: Limits) {
    this.url = url;
    this.limits = limits;
    this.response = new Promise((resolve, reject) => {
      this.resolve = resolve;
      this.reject = reject;
    });
    const { signal, timeoutMs } = limits;
    signal?.addEventListener('abort', this.onAbort);
    if (timeoutMs === undefined) return;
    this.timer = setTimeout(
      () => this.failWith(`gave no whole answer in ${duration(timeoutMs)}`, 'TIMEOUT'),
      timeoutMs,
    );
  }

  /** There is a connection, and the request is about to be written. */
  onRequestStart(controller: Dispatcher.DispatchController): void {
    // A second start would be a second sending.
    if (this.controller) this.failWith('closed the connection', 'ECONNRESET');
    this.controller = controller;
    if (this.over) controller.abort(new Error('The request is no longer wanted.'));
  }

  onResponseStart(_: unknown, status: number, headers: RawHeaders, statusText: string = ''): void {
    if (status < 200) return;
    const response = new HttpResponse(this.url.href, status, statusText, headers, this.body);
    this.decompressing = decompressor(response.headers.get('content-encoding'))
      ?.on('data', (chunk: Buffer) => this.fits((this.decompressedBytes += chunk.length)) && this.body.push(chunk))
      .on('end', () => this.finish({}))
      .on('error', (error) => this.failWith('sent a body that cannot be decompressed', 'BAD_ENCODING', error));
    this.resolve(response);
  }

  onResponseData(_: unknown, chunk: Buffer): void {
    if (this.over || !this.fits((this.receivedBytes += chunk.length))) return;
    if (this.decompressing) this.decompressing.write(chunk);
    else this.body.push(chunk);
  }

  onResponseEnd(): void {
    if (this.decompressing) this.decompressing.end();
    else this.finish({});
  }

  onResponseError(_: unknown, error: Error): void {
    const code = codeOf(error) ?? 'UNKNOWN';
    const what = this.controller ? 'broke the connection' : 'cannot be reached';
    this.failWith(`${what}: ${error.message || code}`, code, error);
  }

  private readonly onAbort = (): void => this.fail(this.limits.signal?.reason);

  /** A stream's end often comes just behind its last event. Waiting for it keeps the connection for the next call. */
  private letGo(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.fail(new Error('The answer is no longer wanted.')), LINGER_MS);
  }

  private fits(bytes: number): boolean {
    const { maxBytes } = this.limits;
    if (bytes > maxBytes) this.failWith(`sent more than the limit of ${maxBytes / 2 ** 20} MiB`, 'BODY_TOO_LARGE');
    return bytes <= maxBytes;
  }

  private failWith(what: string, code: string, cause?: Error): void {
    this.fail(new HttpError(`${this.url.host} ${what}`, code, this.controller !== undefined, cause));
  }

  private fail(error: unknown): void {
    if (this.over) return;
    this.finish({ error });
    this.reject(error);
    this.decompressing?.destroy();
    this.controller?.abort(new Error('The request has failed.'));
  }

  private finish(ending: { error?: unknown }): void {
    this.over = true;
    clearTimeout(this.timer);
    this.limits.signal?.removeEventListener('abort', this.onAbort);
    this.body.end(ending);
  }
}
