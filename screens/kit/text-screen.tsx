import type { ReactElement } from 'react';
import { useBodySize } from './context.ts';
import { useScroll } from './cursor.ts';
import type { Line } from './line.ts';
import { Pane, interior } from './pane.tsx';
import { Screen } from './screen.tsx';

interface TextScreenProps {
  title: string;
  heading: string;
  linesAt: (width: number) => Line[];
}

/** One pane of text to scroll through. */
export function TextScreen({ title, heading, linesAt }: TextScreenProps): ReactElement {
  const size = useBodySize();
  const { width, height } = interior(size);
  const lines = linesAt(width);
  const scroll = useScroll(lines.length, height);
  return (
    <Screen title={title} keys={[scroll.keys]}>
      <Pane size={size} title={heading} lines={lines} top={scroll.top} focused />
    </Screen>
  );
}
