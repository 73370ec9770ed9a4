import { Text } from 'ink';
import Table from 'ink-table';
import type { ReactElement, ReactNode } from 'react';

const Border = ({ children }: { children?: ReactNode }): ReactElement => <Text dimColor>{children}</Text>;
const Heading = ({ children }: { children?: ReactNode }): ReactElement => <Text bold>{children}</Text>;

export const figureTableHeight = (rows: number): number => 2 * rows + 3;

/** A small table of our own figures. ink-table mismeasures wide characters, so users' text never goes in one. */
export function FigureTable({ rows }: { rows: Record<string, string | number>[] }): ReactElement {
  return <Table data={rows} skeleton={Border} header={Heading} />;
}
