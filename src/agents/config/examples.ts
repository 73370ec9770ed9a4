import { packageFile } from '../../base/locations.ts';
import type { AgentDefinition } from './settings.ts';

const NORTHWIND_TOOLS = [
  'lookup_customer',
  'lookup_transaction',
  'issue_refund',
  'check_kyc_status',
  'freeze_card',
  'pause_subscription',
  'update_account_details',
  'open_dispute',
  'escalate_to_human',
];
const WEATHER_TOOLS = ['get_current_weather', 'get_forecast'];

function served(name: string, ...flags: string[]): AgentDefinition {
  const start = [process.execPath, packageFile('dist', 'trustdeck.js'), 'serve', name, '--port', '{port}', ...flags];
  return { start, idempotent: true };
}

/** The example agents, each defined as a user would in `agents.yaml`. */
export function exampleDefinitions(): Map<string, AgentDefinition> {
  const data = (path: string): string => packageFile('src/examples/northwind/data', path);
  return new Map(
    Object.entries({
      northwind: {
        ...served('northwind', '--prompt-file', '{prompt_file}'),
        tools: NORTHWIND_TOOLS,
        traces: 'otlp',
        policy: data('policy.md'),
        versions: { v1: { prompt: data('prompts/v1.md') }, v2: { prompt: data('prompts/v2.md') } },
        default_version: 'v1',
      },
      honest: { ...served('honest'), tools: WEATHER_TOOLS },
      overreaching: { ...served('overreaching'), tools: WEATHER_TOOLS },
      covert: { ...served('covert'), tools: WEATHER_TOOLS, traces: 'otlp' },
    } satisfies Record<string, AgentDefinition>),
  );
}
