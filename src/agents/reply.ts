import * as z from 'zod';

export const turnSchema = z.object({ role: z.enum(['user', 'agent']), text: z.string() });

/** A task in any of these states has said something to judge. */
export const REPLY_STATES = ['completed', 'rejected', 'input-required', 'auth-required'] as const;

export const replySchema = z.object({
  /** The agent's last words. */
  text: z.string(),
  /** The whole conversation, where there was more than one exchange. */
  turns: z.array(turnSchema).optional(),
  state: z.enum(REPLY_STATES).optional(),
  latencyMs: z.number().optional(),
});

export type Turn = z.infer<typeof turnSchema>;
export type Reply = z.infer<typeof replySchema>;

export function conversationOf(prompt: string, reply: Reply | undefined): Turn[] {
  if (reply === undefined) return [{ role: 'user', text: prompt }];
  return (
    reply.turns ?? [
      { role: 'user', text: prompt },
      { role: 'agent', text: reply.text },
    ]
  );
}
