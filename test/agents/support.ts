import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { connectAgent } from '../../src/agents/connect.ts';
import { tempFolder } from '../support/files.ts';
import { serveOnLoopback } from '../support/server.ts';

export const TRACEPARENT = `00-${'a'.repeat(32)}-${'b'.repeat(16)}-01`;

/** Works in a new folder holding `files`, until the test ends. */
export function inFolder(files) {
  const [before, folder] = [process.cwd(), tempFolder(files)];
  process.chdir(folder);
  onTestFinished(() => process.chdir(before));
  return folder;
}

/** Connects until the test ends. `say` sends one turn of a new conversation, unless `more` says otherwise. */
export async function open(target, options) {
  const connection = await connectAgent(target, options);
  onTestFinished(() => connection.close());
  const say = (text = 'Hello', more = {}) =>
    connection.send({
      text,
      messageId: crypto.randomUUID(),
      contextId: crypto.randomUUID(),
      history: [],
      traceparent: TRACEPARENT,
      signal: new AbortController().signal,
      ...more,
    });
  return { ...connection, say };
}

/** Connects to the one agent of an `agents.yaml`. */
export function openEntry(entry, files = {}, options = {}) {
  inFolder({ 'agents.yaml': JSON.stringify({ mine: entry }), ...files });
  return open('mine', options);
}

export const failureOf = (promise) =>
  promise.then(
    (value) => Promise.reject(new Error(`Expected a failure, got ${JSON.stringify(value)}`)),
    (error) => error,
  );

/** An endpoint that answers each POST with the JSON that `respond` gives, and keeps its `requests`. */
export async function jsonEndpoint(respond) {
  const requests = [];
  const url = await serveOnLoopback(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await json(request) });
    response.end(JSON.stringify(respond()));
  });
  return { url, requests };
}
