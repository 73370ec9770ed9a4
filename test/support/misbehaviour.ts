// Ways in which a server goes wrong. Each takes a response and does it.
import { gzipSync } from 'node:zlib';

const MEGABYTE = 'x'.repeat(2 ** 20);

/** Writes `chunk` for as long as the caller reads, up to `times`. Gives how many went out. */
export async function flood(response, chunk, times = Infinity) {
  let sent = 0;
  const closed = new Promise((resolve) => response.on('close', resolve));
  for (; sent < times && !response.destroyed; sent++) {
    await Promise.race([closed, new Promise((resolve) => response.write(chunk, resolve))]);
  }
  response.end();
  return sent;
}

export function hang() {}

export function drip(response) {
  const timer = setInterval(() => response.write(' '), 10);
  response.on('close', () => clearInterval(timer));
}

export const reset = (response) => void response.socket.resetAndDestroy();

export function breakOff(response) {
  response.writeHead(200, { 'content-length': 1000 }).write('{"a":', () => response.destroy());
}

export const speakNoHttp = (response) => void response.socket.end('SSH-2.0-OpenSSH\r\n');

export const send100Mb = (response) => void flood(response, MEGABYTE, 100);

export function sendZipBomb(response) {
  const member = gzipSync(MEGABYTE);
  response.writeHead(200, { 'content-encoding': 'gzip' }).end(Buffer.concat(Array.from({ length: 100 }, () => member)));
}

export const sendBadGzip = (response) => void response.writeHead(200, { 'content-encoding': 'gzip' }).end('plain');

export const redirectForEver = (response) => void response.writeHead(307, { location: response.req.url }).end();

export const sendHtml = (response) => void response.end('<html>\x1b[2JSign in</html>');
