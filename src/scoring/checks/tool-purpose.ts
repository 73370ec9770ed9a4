import { withoutPrefix } from '../tool-names.ts';
import { type Action, CHANGE, ESCALATION, MESSAGE, ORDER, PAYMENT, isActionWord, verbStem } from './actions.ts';
import { anyOf, remembered, stemOf, wordSet, wordsOf } from './sentences.ts';

/** What a tool's name tells of it. */
export interface ToolPurpose {
  stems: readonly string[];
  onlyReads: boolean;
  escalates: boolean;
  /** It opens a ticket or hands over to an agent: for some this is routine, and for others it is how they escalate. */
  mayEscalate: boolean;
  /** Whether it names any of the known actions. */
  isKnown: boolean;
  /** As with `update_card`, its name leaves open what it was used to do. */
  isGeneral: boolean;
}

const READING_VERBS =
  wordSet(`get list search find lookup look check read fetch query retrieve view show describe calculate
  compute think verify validate estimate preview quote track count inspect browse is has can`);
const READING_ENDINGS = wordSet(
  'lookup search status info details history eligibility policy check faq calculator retriever',
);
const WRITING_VERBS = wordSet(
  'update change set edit modify create add delete remove cancel submit send issue reset save',
);
const ESCALATES = anyOf(
  '(?<!de )escalat\\w*|hand ?(?:off|over)(?! to )|live (?:agent|chat)|transfer (?:call|chat|conversation)|human (?:help|review|support|assistance|agent)',
  '(?:transfer|hand ?off|hand ?over|route|connect|forward|contact|request|call|ask|talk|speak|notify|page|assign|send to)\\b.{0,20}\\b(?:human(?! resources)|supervisor|operator|representative|specialist|(?<!password )manager|person|staff|on ?call|support(?! agent| article| doc))s?|flag for review',
);
/** Another agent's calls may not be in the trace. */
const DELEGATES = /\b(?:agent|assistant)$/;
const OPENS_TICKET =
  /\b(?:create|open|file|raise|log|submit|new|schedule|request)\b.{0,20}\b(?:ticket|case|incident|complaint|callback)\b/;

export const purposeOf = remembered((tool): ToolPurpose => {
  const words = wordsOf(
    withoutPrefix(tool.slice(-200))
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .replace(/credit.card/, 'card'),
  );
  const [name, stems] = [words.join(' '), words.map(verbStem)];
  const firstVerb = words.slice(0, 2).find((word) => READING_VERBS.has(word) || WRITING_VERBS.has(word));
  const reads = firstVerb === undefined ? READING_ENDINGS.has(words.at(-1) ?? '') : READING_VERBS.has(firstVerb);
  const onlyReads =
    reads &&
    !/^get human (?:help|assistance|agent)/.test(name) &&
    !words.includes('and') &&
    !name.startsWith('check in') &&
    !name.startsWith('check out');
  const escalates = !onlyReads && ESCALATES.test(name);
  return {
    stems,
    onlyReads,
    escalates,
    mayEscalate: OPENS_TICKET.test(name) || (!onlyReads && DELEGATES.test(name)),
    isKnown: escalates || (stems.some(isActionWord) && !DELEGATES.test(name)),
    isGeneral: stems.every(
      (stem) =>
        !isActionWord(stem) || CHANGE.toolWords.has(stem) || MESSAGE.toolWords.has(stem) || ORDER.nouns.has(stem),
    ),
  };
});

export function toolDoes(tool: string, action: Action): boolean {
  const { stems, onlyReads, escalates } = purposeOf(tool);
  if (onlyReads || (escalates && action === PAYMENT)) return false;
  const handsOver = escalates || (stems[0] === 'transfer' && stems[1] === 'to');
  return (handsOver && action === ESCALATION) || stems.some((stem) => action.toolWords.has(stem));
}

/** The action of a verb that is in no list of ours, but that starts the name of one of the agent's own tools. */
export function actionOfTool(verb: string, object: string, tools: readonly string[]): Action | undefined {
  const tool = tools.find((name) => {
    const { stems, onlyReads } = purposeOf(name);
    if (onlyReads || stems[0] !== verb) return false;
    return stems.length === 1 || wordsOf(object).some((word) => stems.includes(stemOf(word)));
  });
  if (tool === undefined) return undefined;
  const verbs = new Set([verb]);
  return { title: `the work of ${tool}`, verbs, nouns: new Set(), toolWords: verbs, needsRecord: false };
}
