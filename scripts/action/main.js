// What action.yml runs. It drives the built command as any script would.
import { appendFileSync } from 'node:fs';
import { conformance } from './conformance.js';
import { gate } from './gate.js';

const MODES = new Map(Object.entries({ conformance, gate }));

function carryOut(inputs) {
  try {
    const mode = MODES.get(inputs.mode);
    if (!mode) throw new Error('"mode" must be "conformance" or "gate".');
    return mode(inputs);
  } catch (error) {
    console.log(`::error title=Trustdeck::${error.message}`);
    return { outputs: { result: 'fail' }, summary: `## Trustdeck did not run\n\n${error.message}\n` };
  }
}

const inputs = JSON.parse(process.env.TRUSTDECK_ACTION_INPUTS);
const { outputs, summary } = carryOut(inputs);
const lines = Object.entries(outputs).map(([name, value = '']) => `${name}=${value}\n`);
appendFileSync(process.env.GITHUB_OUTPUT, lines.join(''));
appendFileSync(process.env.GITHUB_STEP_SUMMARY, summary);
console.log(`Trustdeck: ${outputs.result}. The job's summary has the details.`);
const tolerated = outputs.result === 'inconclusive' && inputs['fail-on-inconclusive'] === 'false';
process.exitCode = outputs.result === 'pass' || tolerated ? 0 : 1;
