import { relative } from 'node:path';
import { type ReactElement, useState } from 'react';
import { InputError } from '../../src/base/errors.ts';
import { numberIn } from '../../src/cases/tables/row.ts';
import {
  type Economics,
  FORMAT_NAMES,
  INPUTS,
  INPUT_NAMES,
  REPORT_FORMATS,
  type ReportFormat,
} from '../../src/reports/formats.ts';
import { defaultReportPath, writeReport } from '../../src/reports/write-report.ts';
import type { Session } from '../../src/session/session.ts';
import { type Workbench, useBodySize, useWorkbench } from '../kit/context.ts';
import { useCursor } from '../kit/cursor.ts';
import { bind } from '../kit/keys.ts';
import { cell, span } from '../kit/line.ts';
import { List } from '../kit/list.tsx';
import { interior } from '../kit/pane.tsx';
import { Screen } from '../kit/screen.tsx';
import { REPORT_KEYS } from './keys.ts';

const nameOf = ({ state: { header } }: Session): string => header.label ?? header.id;

/** An input that is left blank stays an example, and the report says so. Esc gives undefined. */
async function askEconomics(workbench: Workbench): Promise<Partial<Economics> | undefined> {
  const given: Partial<Economics> = {};
  for (const name of INPUT_NAMES) {
    const { title, example } = INPUTS[name];
    const typed = await workbench.ask({ label: `${title} (such as ${name === 'tickets' ? '' : '$'}${example}):` });
    if (typed === undefined) return undefined;
    if (typed.trim() === '') continue;
    const value = numberIn(typed.replace('$', ''));
    if (value === undefined || value < 0)
      throw new InputError(`"${typed}" is not an amount.`, `Write it as ${example}.`);
    given[name] = value;
  }
  return given;
}

/** Picks a kind of report and writes it. */
export function ReportScreen({ session, against }: { session: Session; against?: Session }): ReactElement {
  const workbench = useWorkbench();
  const size = useBodySize();
  const cursor = useCursor(FORMAT_NAMES.length, interior(size).height);
  const [written, setWritten] = useState<readonly ReportFormat[]>([]);

  async function write(format: ReportFormat): Promise<void> {
    const economics = format === 'roi' ? await askEconomics(workbench) : {};
    const initial = relative('.', defaultReportPath(session, { format, against }));
    const out = economics && (await workbench.ask({ label: 'Write to:', initial }));
    if (!out) return;
    await workbench.busy('Writing', () => {
      workbench.notify(`Wrote ${writeReport(session, { ...economics, format, against, out })}`, 'good');
      setWritten([...written, format]);
    });
  }

  const keys = bind(REPORT_KEYS, { write: () => write(FORMAT_NAMES[cursor.index] ?? 'md') });
  return (
    <Screen
      title={`report ${nameOf(session)}${against ? ` against ${nameOf(against)}` : ''}`}
      keys={[keys, cursor.keys]}
    >
      <List
        size={size}
        title="Write a report"
        items={FORMAT_NAMES}
        cursor={cursor}
        lineOf={(format) => [
          span(cell(format, 10), 'accent'),
          REPORT_FORMATS[format].title,
          written.includes(format) && span('  ✔ written', 'good'),
        ]}
        empty=""
      />
    </Screen>
  );
}
