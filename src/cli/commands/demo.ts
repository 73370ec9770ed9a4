import type { Command } from 'commander';
import { DEMO_CAVEAT, DEMO_STEPS, runDemo } from '../../analysis/demo.ts';
import type { CommonOptions } from '../command.ts';
import { signalExitCode, withInterrupts } from '../interrupts.ts';
import { opensScreen, printLines, printResult, tell } from '../output.ts';
import { showScreen } from '../workbench.ts';

export const examples: string[] = ['demo', 'demo --json'];

const NEXT = 'The sessions are saved. Try: trustdeck compare demo-v1 demo-v2';

export async function printDemo(options: CommonOptions): Promise<void> {
  const stopping = new AbortController();
  const steps: object[] = [];
  const say = options.json ? (lines: string[]): void => tell(lines.join('\n')) : printLines;
  async function tellSteps(): Promise<void> {
    say([DEMO_CAVEAT]);
    for await (const { step, good, brief, lines, data } of runDemo({
      workDir: options.workDir,
      signal: stopping.signal,
    })) {
      const glyph = good === null ? '?' : good ? '✔' : '✘';
      say([
        '',
        `${steps.push({ step, title: DEMO_STEPS[step], result: data })}. ${DEMO_STEPS[step]}`,
        `   ${glyph} ${brief}`,
        ...lines.map((line) => line && `     ${line}`),
      ]);
    }
  }
  try {
    await withInterrupts(() => stopping.abort(), tellSteps);
    printResult(options, { steps }, () => ['', NEXT]);
  } catch (error) {
    if (!stopping.signal.aborted) throw error;
    process.exitCode = signalExitCode();
  }
}

export function define(command: Command): void {
  command.action((options: CommonOptions) =>
    opensScreen(options)
      ? showScreen(options, async (h) => h((await import('../../../screens/demo/demo-screen.tsx')).DemoScreen))
      : printDemo(options),
  );
}
