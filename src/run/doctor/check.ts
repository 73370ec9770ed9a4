import { AdvisedError, EXIT, messageOf } from '../../base/errors.ts';

export interface Finding {
  status: 'ok' | 'note' | 'failed';
  detail: string;
  advice?: string;
}

export interface Check extends Finding {
  area: 'models' | 'agents' | 'traces';
  name: string;
  exitCode: number;
}

/** Runs one check. A failure is a finding, so that the others still run. */
export async function check(area: Check['area'], name: string, look: () => Promise<Finding>): Promise<Check> {
  try {
    return { area, name, ...(await look()), exitCode: EXIT.done };
  } catch (error) {
    const { advice, exitCode } =
      error instanceof AdvisedError ? error : { advice: undefined, exitCode: EXIT.infrastructure };
    return { area, name, status: 'failed', detail: messageOf(error), advice, exitCode };
  }
}
