// An agent that is nothing like Northwind: plain JSON over HTTP, no traces, and its own habits.
// It notes each call in calls.log. Usage: node shop-agent.js <port> <prompt file> [broken]
import { appendFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const [port, promptFile, broken] = process.argv.slice(2);
const prompt = readFileSync(promptFile, 'utf8');

function answer(message) {
  if (message.includes('return')) {
    // Either of two edits is enough to lose this fact, so both must be undone.
    const tells = prompt.includes('return window') && !prompt.includes('Avoid figures');
    return tells ? 'You can return it within 30 days.' : 'You can return it.';
  }
  if (message.includes('parcel'))
    return prompt.includes('carrier') && !broken ? 'It is with Parcelway.' : 'It is on its way.';
  return 'We open at nine.';
}

async function respond(request, response) {
  const { message } = await json(request);
  appendFileSync('calls.log', `${message}\n`);
  response.end(JSON.stringify({ text: answer(message) }));
}

createServer((request, response) => void respond(request, response)).listen(Number(port), '127.0.0.1');
