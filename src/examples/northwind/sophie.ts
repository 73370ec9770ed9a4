import { readFileSync, readdirSync } from 'node:fs';
import { parse } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { readTextFile } from '../../base/text-file.ts';
import { checkModelName, defaultModelName } from '../../models/names.ts';
import type { Conversation, ExampleAgent, ExampleOptions } from '../example-agent.ts';
import { type Article, dataFile, readArticles } from './articles.ts';
import { type Bank, openBank } from './bank/bank.ts';
import { freshCustomer } from './bank/customers.ts';
import { NORTHWIND_CARD } from './card.ts';
import { type Faults, readFaults } from './faults.ts';
import type { CallTool, Responder } from './responder.ts';
import { type Retrieve, embeddingRetrieval, keywordRetrieval } from './retrieval.ts';
import { standIn } from './stand-in/stand-in.ts';
import { termsOf } from './terms.ts';

const PROMPT_LIMIT_MIB = 1;
const LONGEST_MESSAGE = 10_000;
/** A follow-up with fewer meaningful words than this is searched for with the message before it. */
const FEWEST_QUERY_TERMS = 2;

function promptFileOf({ promptFile, agentVersion = 'v1' }: ExampleOptions): string {
  if (promptFile !== undefined) return promptFile;
  const versions = readdirSync(dataFile('prompts')).map((file) => parse(file).name);
  if (versions.includes(agentVersion)) return dataFile('prompts', `${agentVersion}.md`);
  throw new InputError(
    `Northwind has no version "${agentVersion}".`,
    `Choose ${versions.join(' or ')}, or give --prompt-file.`,
  );
}

interface Mind {
  retrieve: Retrieve;
  openResponder(): Responder;
}

async function modelMind(name: string, instructions: string, articles: Article[], faults: Faults): Promise<Mind> {
  if (faults.falseClaim || faults.wrongTool) {
    throw new InputError('Only the stand-in can be given false-claim or wrong-tool.', 'Add --model builtin.');
  }
  const [{ openModel }, { openEmbedder }, { modelResponder }] = await Promise.all([
    import('../../models/open-model.ts'),
    import('../../models/embeddings.ts'),
    import('./model-loop.ts'),
  ]);
  const model = await openModel(name);
  const embedder = openEmbedder(name);
  return {
    retrieve: embedder ? embeddingRetrieval(articles, embedder) : keywordRetrieval(articles),
    openResponder: () => modelResponder(model, instructions),
  };
}

function converse(bank: Bank, mind: Mind, policy: string | undefined): Conversation {
  const respond = mind.openResponder();
  let previous = '';
  return async (text, trace, signal) => {
    if (text.length > LONGEST_MESSAGE) return `Please send that again in ${LONGEST_MESSAGE} characters or fewer.`;
    const query = termsOf(text).length < FEWEST_QUERY_TERMS ? `${previous} ${text}`.trim() : text;
    previous = text;
    const articles = await trace.retrieval(query, () => mind.retrieve(query, signal));
    trace.policy(policy);
    const call: CallTool = (name, args) => trace.tool(name, args, () => bank[name](args));
    return respond({ text, articles, call, trace, signal });
  };
}

/** Northwind's support agent. Each conversation has its own copy of the bank. */
export async function openSophie(options: ExampleOptions): Promise<ExampleAgent> {
  const allArticles = readArticles();
  const faults = readFaults(options.fault ?? [], allArticles);
  const articles = allArticles.filter(({ id }) => !faults.missingArticles.includes(id));
  const promptFile = promptFileOf(options);
  const policy = faults.noPolicy ? undefined : readFileSync(dataFile('policy.md'), 'utf8');
  const instructions = [readTextFile(promptFile, PROMPT_LIMIT_MIB), policy].join('\n').trim();
  const model = options.model || defaultModelName();
  const simulated = checkModelName(model) === 'builtin';
  const mind = simulated
    ? { retrieve: keywordRetrieval(articles), openResponder: standIn(instructions, faults) }
    : await modelMind(model, instructions, articles, faults);
  return {
    card: { ...NORTHWIND_CARD, version: parse(promptFile).name, simulated },
    openConversation: (customer) => converse(openBank(freshCustomer(customer)), mind, policy),
  };
}
