import { gzipSync } from 'node:zlib';

const MEGABYTE = 'x'.repeat(2 ** 20);

/** Writes `chunk` for as long as the caller reads, up to `times`. */
async function flood(response, chunk, times = Infinity) {
  const closed = new Promise((resolve) => response.on('close', resolve));
  for (let sent = 0; sent < times && !response.destroyed; sent++) {
    await Promise.race([closed, new Promise((resolve) => response.write(chunk, resolve))]);
  }
  response.end();
}

function hang() {}

function drip(response) {
  const timer = setInterval(() => response.write(' '), 10);
  response.on('close', () => clearInterval(timer));
}

const reset = (response) => void response.socket.resetAndDestroy();

function breakOff(response) {
  response.writeHead(200, { 'content-length': 1000 }).write('{"a":', () => response.destroy());
}

const speakNoHttp = (response) => void response.socket.end('SSH-2.0-OpenSSH\r\n');

const send100Mb = (response) => void flood(response, MEGABYTE, 100);

function sendZipBomb(response) {
  const member = gzipSync(MEGABYTE);
  response.writeHead(200, { 'content-encoding': 'gzip' }).end(Buffer.concat(Array.from({ length: 100 }, () => member)));
}

const sendBadGzip = (response) => void response.writeHead(200, { 'content-encoding': 'gzip' }).end('plain');

const redirectForEver = (response) => void response.writeHead(307, { location: response.req.url }).end();

const sendHtml = (response) => void response.end('<html>\x1b[2JSign in</html>');

/** Ways in which a server goes wrong, by name. Each takes a response and does it. */
export const wrong = {
  flood,
  hang,
  drip,
  reset,
  breakOff,
  speakNoHttp,
  send100Mb,
  sendZipBomb,
  sendBadGzip,
  redirectForEver,
  sendHtml,
};
