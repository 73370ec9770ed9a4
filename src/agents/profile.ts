import * as z from 'zod';

const skillSchema = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  tags: z.array(z.string()),
  examples: z.array(z.string()),
});

/** What an agent says that it does, the same for every protocol version. */
export const cardSchema = z.object({
  name: z.string(),
  description: z.string(),
  version: z.string().optional(),
  skills: z.array(skillSchema),
  /** `sha256:` of the card as served, as key-sorted compact JSON. */
  hash: z.string(),
});

/** All that a session records about its agent. It holds no credential. */
export const agentProfileSchema = z.object({
  name: z.string(),
  /** The URL or name that the user gave. Imported sessions have none. */
  target: z.string().optional(),
  /** A digest of where a name led, unless Trustdeck started the agent. */
  address: z.string().optional(),
  version: z.string().optional(),
  card: cardSchema.optional(),
  /** The system prompt, where `agents.yaml` names its file. */
  prompt: z.string().optional(),
  /** The policy that the agent must follow, for the judge. */
  policy: z.string().optional(),
  declaredTools: z.array(z.string()).optional(),
  idempotent: z.boolean().optional(),
  /** Set where the agent's card says that rules, not a model, write its replies. */
  simulated: z.boolean().optional(),
});

export type Skill = z.infer<typeof skillSchema>;
export type Card = z.infer<typeof cardSchema>;
export type AgentProfile = z.infer<typeof agentProfileSchema>;

/** `northwind v2 (simulation)` */
export function agentTitle(agent: Pick<AgentProfile, 'name' | 'version' | 'simulated'>): string {
  return [agent.name, agent.version, agent.simulated && '(simulation)'].filter(Boolean).join(' ');
}
