import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';
import { parse } from 'shell-quote';
import { InfrastructureError, InputError } from '../base/errors.ts';
import { safeText } from '../base/safe-text.ts';
import { verbose } from '../base/verbose.ts';
import { parseAgentUrl } from './config/agent-url.ts';
import { variable, withVariables } from './config/variables.ts';
import type { AgentEntry } from './registry.ts';

const START_TIMEOUT_SECONDS = 60;
const KEPT_OUTPUT = 2000;
const HAS_PROCESS_GROUPS = process.platform !== 'win32';

// The agent leads a process group, beside a guard that waits on a pipe from us. However we end, the pipe closes and the
// guard ends the group. The command arrives as arguments, so the shell never reads it as code.
const GUARDED = `exec 3<&0 </dev/null
(trap '' TERM; read -r _ <&3; kill -TERM 0; sleep 2; kill -KILL 0) >/dev/null 2>&1 &
exec env "$@" 3<&-`;

export interface LaunchedAgent {
  url: URL;
  stop(): Promise<void>;
}

function wordsOf({ name, start = [] }: AgentEntry): string[] {
  if (Array.isArray(start)) return start.map((word) => withVariables(word, 'start'));
  return parse(start, (key) => (key === 'PORT' ? '{port}' : variable(key, 'start'))).map((word) => {
    if (typeof word === 'string') return word;
    if ('pattern' in word) return word.pattern;
    throw new InputError(
      `The start command of ${name} uses shell syntax ("${'op' in word ? word.op : '#'}"), and no shell runs it.`,
      'Put the commands in a script, and start that: ./run-agent.sh {port}',
    );
  });
}

function commandOf(agent: AgentEntry, port: number): string[] {
  // Filled in after the split, so that a path stays one argument whatever it holds.
  return wordsOf(agent).map((word) =>
    word.replace(/\{(port|prompt_file)\}/g, (_, placeholder) => {
      if (placeholder === 'port') return String(port);
      if (agent.prompt !== undefined) return agent.prompt;
      throw new InputError(
        `The start command of ${agent.name} needs {prompt_file}, and no prompt is named.`,
        'Add "prompt: <file>" to its entry, or choose a version that has one.',
      );
    }),
  );
}

function isListening(url: URL): Promise<boolean> {
  const port = Number(url.port || (url.protocol === 'https:' ? 443 : 80));
  return new Promise((resolve) => {
    const socket = connect({ port, host: url.hostname.replace(/[[\]]/g, ''), timeout: 1000 });
    const settle = (listening: boolean) => () => {
      socket.destroy();
      resolve(listening);
    };
    socket.on('connect', settle(true)).on('error', settle(false)).on('timeout', settle(false));
  });
}

function spawnGuarded(command: string[], env: NodeJS.ProcessEnv): ChildProcessWithoutNullStreams {
  if (HAS_PROCESS_GROUPS) return spawn('/bin/sh', ['-c', GUARDED, 'sh', ...command], { env, detached: true });
  return spawn(command[0] ?? '', command.slice(1), { env });
}

/** Runs an agent's `start` command, and waits until it accepts connections. */
export async function launchAgent(
  agent: AgentEntry,
  otlpEndpoint: string | undefined,
  env?: Record<string, string>,
): Promise<LaunchedAgent> {
  const port = await getPort({ host: '127.0.0.1' });
  const address = withVariables(agent.url ?? 'http://127.0.0.1:{port}', 'url');
  const url = parseAgentUrl(address.replaceAll('{port}', String(port)));
  const command = commandOf(agent, port);
  if (!address.includes('{port}') && (await isListening(url))) {
    throw new InfrastructureError(
      `Cannot start ${agent.name}: something already listens at ${url.host}.`,
      'Stop it, or write {port} in "url" and "start" so that a free port is used.',
    );
  }
  // OpenTelemetry holds spans for five seconds by default, which each case would wait out.
  const telemetry = otlpEndpoint && {
    OTEL_EXPORTER_OTLP_ENDPOINT: otlpEndpoint,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/protobuf',
    OTEL_BSP_SCHEDULE_DELAY: '100',
  };
  const child = spawnGuarded(command, { ...process.env, ...env, ...telemetry, PORT: url.port });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-2 * KEPT_OUTPUT);
      verbose(`${agent.name}: ${text}`);
    });
  }
  let ending: string | undefined;
  const drained = new Promise((resolve) => child.on('close', resolve));
  const ended = new Promise<void>((resolve) => {
    const record = (how: string): void => {
      ending = how;
      resolve();
    };
    child.on('error', (error) => record(error.message));
    child.on('exit', (code, signal) => record(signal ? `it was ended by ${signal}` : `it exited with code ${code}`));
  });
  const stop = async (): Promise<void> => {
    if (HAS_PROCESS_GROUPS) child.stdin.destroy();
    else child.kill();
    await ended;
    await Promise.race([drained, sleep(500, undefined, { ref: false })]);
    child.stdout.destroy();
    child.stderr.destroy();
  };

  const seconds = agent.start_timeout ?? START_TIMEOUT_SECONDS;
  const began = performance.now();
  while (!(await isListening(url))) {
    const waited = performance.now() - began;
    if (ending !== undefined || waited > seconds * 1000) {
      const cause = ending ?? `nothing listened at ${url.host} within ${seconds} s`;
      await stop();
      // Whole lines only, as half a credential would not be recognised and blanked.
      const tail = safeText(
        output.length > KEPT_OUTPUT ? output.slice(-KEPT_OUTPUT).replace(/^\S*/, '') : output,
      ).trim();
      throw new InfrastructureError(
        `${agent.name} did not start: ${cause}.${tail && ` Its last output:\n${tail}`}`,
        'Check "start" in agents.yaml: the command must stay running and listen on {port}. "start_timeout" gives it longer.',
      );
    }
    await sleep(Math.max(10, waited / 50));
  }
  return { url, stop };
}
