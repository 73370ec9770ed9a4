import type { ReactElement } from 'react';
import { useBodySize } from '../kit/context.ts';
import { useScroll } from '../kit/cursor.ts';
import type { Line } from '../kit/line.ts';
import { Pane, interior } from '../kit/pane.tsx';
import { Screen } from '../kit/screen.tsx';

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
