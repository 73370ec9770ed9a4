import { join } from 'node:path';
import { count } from '../../src/base/wording.ts';
import type { Session } from '../../src/session/session.ts';
import { useWorkbench } from '../kit/context.ts';
import { type Binding, bind } from '../kit/keys.ts';
import { SAVED_KEYS } from './keys.ts';

const SEAL_CHANGES = { created: 'Sealed', extended: 'Sealed again, with what was added,', unchanged: 'Already sealed' };
const VERIFY_TONES = { verified: 'good', failed: 'bad', 'not-established': 'warn' } as const;

/** What can be done with a session at rest. It is opened only once a key needs it. */
export function useSavedKeys(
  saved: { dir: string; open: () => Session } | undefined,
  onChange?: () => void,
): Binding[] {
  const workbench = useWorkbench();
  if (!saved) return bind(SAVED_KEYS, {});
  return bind(SAVED_KEYS, {
    async report() {
      const { ReportScreen } = await import('../report/report-screen.tsx');
      workbench.open(<ReportScreen session={saved.open()} />);
    },
    async harvest() {
      const file = await workbench.ask({
        label: 'Add the failures to:',
        initial: join(workbench.workDir, 'regressions.jsonl'),
      });
      if (!file) return;
      await workbench.busy('Harvesting', async () => {
        const { added, failed } = (await import('../../src/analysis/harvest.ts')).harvestFailures(saved.open(), file);
        workbench.notify(
          `${count(failed, 'case')} failed. Added ${count(added.length, 'new case')} to ${file}.`,
          'good',
        );
      });
    },
    seal: () =>
      workbench.busy('Sealing', async () => {
        const { change } = (await import('../../src/analysis/seal/seal.ts')).sealSession(saved.open());
        workbench.notify(`${SEAL_CHANGES[change]} with your key.`, 'good');
        onChange?.();
      }),
    verify: () =>
      workbench.busy('Verifying', async () => {
        const { outcome, reason } = (await import('../../src/analysis/seal/verify.ts')).verifySession(saved.dir, {});
        workbench.notify(`${outcome}: ${reason}`, VERIFY_TONES[outcome]);
      }),
  });
}
