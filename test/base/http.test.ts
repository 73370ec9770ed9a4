import { brotliCompressSync, gzipSync } from 'node:zlib';
import { afterEach, expect, test, vi } from 'vitest';
import { dispatcherFor } from '../../src/base/http-dispatchers.ts';
import { httpFetch } from '../../src/base/http.ts';
import { serveOnLoopback } from '../support/server.ts';

vi.mock('../../src/base/http-dispatchers.ts', { spy: true });
afterEach(() => void vi.unstubAllEnvs());

test.each([
  ['gzip', gzipSync],
  ['br', brotliCompressSync],
])('a body in %s is read', async (encoding, compress) => {
  const url = await serveOnLoopback((_, response) =>
    response.writeHead(200, { 'content-encoding': encoding }).end(compress('{"a":"é"}')),
  );
  expect(await (await httpFetch(url)).json()).toEqual({ a: 'é' });
});

test('calls in turn share their connections', async () => {
  const ports = new Set();
  const url = await serveOnLoopback((request, response) => response.end(String(request.socket.remotePort)));
  for (let calls = 0; calls < 10; calls++) ports.add(await (await httpFetch(url)).text());
  expect(ports.size).toBeLessThanOrEqual(2);
});

test('a body that is no longer wanted is cut off, if it does not end', async () => {
  let closed = false;
  const url = await serveOnLoopback((_, response) => response.on('close', () => (closed = true)).write('…'));
  await (await httpFetch(url)).body.cancel();
  await expect.poll(() => closed, { timeout: 30_000 }).toBe(true);
});

test('a POST that is seen elsewhere becomes a GET, and keeps its credential on the same origin', async () => {
  const url = await serveOnLoopback(({ method, url: path, headers }, response) =>
    path === '/' ? response.writeHead(303, { location: '/result' }).end() : response.end(`${method} ${headers.key}`),
  );
  expect(await (await httpFetch(url, { method: 'POST', body: '{}', headers: { Key: 'k' } })).text()).toBe('GET k');
});

test("the environment's proxy is used, except for loopback", async () => {
  const origin = await serveOnLoopback((_, response) => response.end('direct'));
  const proxy = await serveOnLoopback((request, response) => response.end(`${request.url} ${request.headers.key}`));
  for (const name of ['http_proxy', 'https_proxy']) vi.stubEnv(name, proxy);
  for (const name of ['no_proxy', 'NO_PROXY']) vi.stubEnv(name, '');
  expect(await (await httpFetch(origin)).text()).toBe('direct');
  // The pool that a remote host would get is tried on our own server, so that nothing leaves the machine.
  const forRemoteHosts = await dispatcherFor({ hostname: 'agents.invalid' });
  vi.mocked(dispatcherFor).mockResolvedValueOnce(forRemoteHosts);
  expect(await (await httpFetch(`${origin}/card`, { headers: { Key: 'k' } })).text()).toBe(`${origin}/card k`);
});
