import { Box, Text } from 'ink';
import { type ReactElement, memo } from 'react';
import { type Line, paint } from './line.ts';

const Painted = memo(function Painted({ text }: { text: string }): ReactElement {
  return <Text wrap="truncate">{text}</Text>;
});

/** Lines of exactly `width` columns. */
export function Lines({ lines, width }: { lines: readonly Line[]; width: number }): ReactElement {
  return (
    <Box flexDirection="column" width={width} flexShrink={0}>
      {lines.map((line, at) => (
        <Painted key={at} text={paint(line, width)} />
      ))}
    </Box>
  );
}
