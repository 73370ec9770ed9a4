// The floor: one agent call and one judge call a case on bare node:http, 16 in flight, with nothing kept.
import { request } from 'node:http';
import { json } from 'node:stream/consumers';

const [url, cases] = [process.argv[2], Number(process.argv[3])];
const headers = { 'content-type': 'application/json' };
const post = (path, body) =>
  new Promise((resolve, reject) => {
    request(url + path, { method: 'POST', headers }, (response) => resolve(json(response)))
      .on('error', reject)
      .end(JSON.stringify(body));
  });

let next = 0;
async function work() {
  while (next < cases) {
    const parts = [{ text: `What is the weather in city ${next++}?` }];
    const { message } = await post('/message:send', {
      message: { messageId: crypto.randomUUID(), role: 'ROLE_USER', parts },
    });
    await post('/v1/messages', {
      model: 'claude-haiku-4-5',
      messages: [{ role: 'user', content: message.parts[0].text }],
    });
  }
}
await Promise.all(Array.from({ length: 16 }, work));
