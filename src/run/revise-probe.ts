import { InputError } from '../base/errors.ts';
import { nearestName } from '../base/nearest-name.ts';
import type { Scope } from '../cases/case.ts';
import { reviseProbe } from '../cases/probes/probe-set.ts';
import type { Session } from '../session/session.ts';

/** Moves a probe to a scope, or with null strikes it. A generated one stays so in later runs on the same card. */
export function rescopeProbe(session: Session, caseId: string, scope: Scope | null, workDir: string): void {
  const { cases, header } = session.state;
  if (cases.get(caseId)?.[0]?.scope === undefined) {
    const nearest = nearestName(caseId, [...cases.keys()]);
    const advice =
      nearest && nearest !== caseId ? `Did you mean "${nearest}"?` : 'Only a case with a scope is a probe.';
    throw new InputError(`This session has no probe "${caseId}".`, advice);
  }
  session.append({ type: 'rescoped', caseId, scope });
  if (header.agent.card && !header.source) reviseProbe(header.agent.card, workDir, caseId, scope);
}
