import type { ReactElement } from 'react';
import { CORPORA, type KnownCorpus } from '../../src/evidence/conformance/corpora.ts';
import type { ConformanceRequest } from '../../src/evidence/conformance/plan.ts';
import { useBodySize, useWorkbench } from '../kit/context.ts';
import { useCursor } from '../kit/cursor.ts';
import { bind } from '../kit/keys.ts';
import { type Line, span, spread } from '../kit/line.ts';
import { List } from '../kit/list.tsx';
import { interior } from '../kit/pane.tsx';
import { Screen } from '../kit/screen.tsx';
import { CORPUS_KEYS } from './keys.ts';

type Choice = Pick<ConformanceRequest, 'corpus' | 'vectors'>;

function corpusLine({ name, builtIn }: KnownCorpus, width: number): Line {
  return spread([name], [span(builtIn ? "Trustdeck's verifier reads it" : 'needs your verifier', 'dim')], width);
}

export function CorpusScreen({ onChoose }: { onChoose: (choice: Choice) => void }): ReactElement {
  const workbench = useWorkbench();
  const size = useBodySize();
  const cursor = useCursor(CORPORA.length, interior(size).height);
  function choose(choice: Choice): void {
    workbench.back();
    onChoose(choice);
  }
  const keys = bind(CORPUS_KEYS, {
    choose: () => choose({ corpus: CORPORA[cursor.index]?.name }),
    async folder() {
      const vectors = await workbench.ask({ label: "The corpus's folder:" });
      if (vectors) choose({ vectors });
    },
  });
  return (
    <Screen title="conformance · corpora" keys={[keys, cursor.keys]}>
      <List size={size} title="Corpora" items={CORPORA} cursor={cursor} lineOf={corpusLine} empty="" />
    </Screen>
  );
}
