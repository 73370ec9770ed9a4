import type * as z from 'zod';
import type { AgentProfile } from '../../agents/profile.ts';
import { sha256 } from '../../base/digest.ts';
import { redact } from '../../base/secrets.ts';
import { count } from '../../base/wording.ts';
import { endpointOf } from '../../models/endpoint.ts';
import type { Structured, StructuredRequest, Usage } from '../../models/model.ts';
import { metricsToJudge } from '../applicable.ts';
import type { Assessment, Evidence } from '../judge.ts';
import { settleVerdicts } from '../settle.ts';
import { type Verdicts, undecided } from '../verdict.ts';
import { caseSections, fenced } from './evidence-text.ts';
import { type Answers, CLOSING, answersSchema, instructionsFor, rubricVersionOf } from './instructions.ts';
import { verdictsOf } from './read-answers.ts';
import { type RubricSources, type RubricWithExamples, rubricsFor, userMetricsOf } from './rubrics.ts';
import { VerdictCache } from './verdict-cache.ts';

const TOKENS_A_METRIC = 400;
const LONGEST_EVIDENCE = 2_000_000;

/** The one call that a case needs. */
export interface JudgeCall {
  request: StructuredRequest<Answers>;
  /** Makes the case's assessment of the model's answer, however that was fetched. */
  conclude(answer: Structured<Answers>): Assessment;
}

interface SharedPart {
  system: string;
  schema: z.ZodType<Answers>;
  digest: string;
}

/** What to ask a model about a case, and what its answer comes to. Live judging and batches both go through it. */
export class ModelJudge {
  readonly rubricVersion: string;
  private readonly rubrics: Map<string, RubricWithExamples>;
  private readonly userMetrics: string[];
  private readonly modelIdentity: string;
  private readonly cache: VerdictCache | undefined;
  private readonly sharedParts = new WeakMap<AgentProfile, Map<string, SharedPart>>();

  constructor(options: RubricSources & { model: string; cache: boolean }) {
    this.rubrics = rubricsFor(options);
    this.userMetrics = userMetricsOf(this.rubrics);
    this.rubricVersion = rubricVersionOf(this.rubrics.values());
    // Two servers may give one name to different models.
    this.modelIdentity = `${options.model} ${endpointOf(options.model).baseUrl}`;
    this.cache = options.cache ? new VerdictCache() : undefined;
  }

  /** The assessment where no call is needed, as for an empty reply or a cached verdict. Otherwise the call. */
  prepare(evidence: Evidence, readCache: boolean = true): Assessment | JudgeCall {
    const metrics = metricsToJudge(evidence, this.userMetrics);
    const settled = (judged: Verdicts, usage?: Usage): Assessment => ({
      verdicts: settleVerdicts(evidence, judged, this.userMetrics),
      usage,
    });
    const unscored = (reason: string, usage?: Usage): Assessment =>
      settled(Object.fromEntries(metrics.map((metric) => [metric, undecided(reason)])), usage);
    if (metrics.length === 0) return settled({});

    // An agent may echo its own credential, which the provider must not be given.
    const prompt = `${redact(fenced(caseSections(evidence)))}\n${CLOSING}`;
    if (prompt.length > LONGEST_EVIDENCE) {
      return unscored(`The evidence is over the judge's limit of ${count(LONGEST_EVIDENCE, 'character')}.`);
    }
    const { system, schema, digest } = this.sharedPart(evidence.agent, metrics);
    const key = this.cache ? sha256(digest + prompt).slice(0, 32) : '';
    const stored = readCache ? this.cache?.get(key) : undefined;
    const cached = stored === undefined ? undefined : schema.safeParse(stored).data;
    if (cached) return settled(verdictsOf(cached, evidence));
    return {
      request: { system, prompt, schema, maxTokens: TOKENS_A_METRIC * (metrics.length + 1) },
      conclude: (answer) => {
        if ('failure' in answer) return unscored(answer.failure, answer.usage);
        this.cache?.set(key, answer.value);
        return settled(verdictsOf(answer.value, evidence), answer.usage);
      },
    };
  }

  private sharedPart(agent: AgentProfile, metrics: readonly string[]): SharedPart {
    const parts = this.sharedParts.get(agent) ?? new Map<string, SharedPart>();
    const known = parts.get(metrics.join());
    if (known) return known;
    const rubrics = metrics.flatMap((metric) => this.rubrics.get(metric) ?? []);
    const system = redact(instructionsFor(rubrics, agent));
    const part = { system, schema: answersSchema(rubrics), digest: sha256(`${this.modelIdentity}\n${system}`) };
    this.sharedParts.set(agent, parts.set(metrics.join(), part));
    return part;
  }
}
