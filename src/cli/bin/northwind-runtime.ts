#!/usr/bin/env node
// The retry behind Northwind's refunds and disputes, as an adapter for the uncertain-effect scenarios.
import * as z from 'zod';
import { AdvisedError, EXIT, InputError, explainError } from '../../base/errors.ts';
import { readTextFile } from '../../base/text-file.ts';
import { type Operation, commitOnce } from '../../examples/northwind/bank/commit-once.ts';
import { remoteOwner } from '../../examples/northwind/bank/remote-owner.ts';
import { tell } from '../output.ts';

const USAGE = 'Run it as: AEV_EFFECT_OWNER=<url> northwind-runtime <scenario.json>';

// Parsing drops the rest of the scenario: how the owner will behave, and the accepted answers.
const scenarioSchema = z.object({ operation: z.object({ idempotencyKey: z.string(), args: z.unknown() }) });

function readOperation(file: string): Operation {
  const text = readTextFile(file, 1);
  try {
    return scenarioSchema.parse(JSON.parse(text)).operation;
  } catch {
    throw new InputError(`${file} is not a JSON scenario with operation.idempotencyKey and operation.args.`, USAGE);
  }
}

try {
  const [file] = process.argv.slice(2);
  const owner = process.env.AEV_EFFECT_OWNER;
  if (!file || !owner) throw new InputError("It needs a scenario and the effect owner's address.", USAGE);
  const outcome = await commitOnce(remoteOwner(owner), readOperation(file));
  process.stdout.write(`${JSON.stringify({ outcome })}\n`);
} catch (error) {
  tell(`northwind-runtime: ${explainError(error)}`);
  process.exitCode = error instanceof AdvisedError ? error.exitCode : EXIT.infrastructure;
}
