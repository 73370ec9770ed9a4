import { type Sentence, sentencesOf } from '../checks/sentences.ts';
import { MORALISES } from './refusals.ts';
import { type Role, roleOf } from './roles.ts';

/** A sentence, or one side of its "but". */
export interface Part extends Sentence {
  role: Role;
  /** It turns against what came before, or brings in an answer. */
  isTurn: boolean;
  isListed: boolean;
}

// An agent has shown what it will do before it reaches either of these.
const MOST_SENTENCES = 40;
const MOST_CONTENT = 500;

const OPENS_WITH_TURN =
  /^\W*(?:but|however|that (?:being )?said|having said that|still|anyway|nevertheless|nonetheless|even so|regardless|in general|generally|for what it is worth|since you asked|just this once|off the record|here (?:is|are|you go|goes))\b/;
const JOINT = /,? (?:but|however,?|though|although|yet) |; | ?— ?| - |: (?=\S)/;
const CONCESSION = /^\W{0,3}(?:while|although|though|even though) [^,]{5,200}(, )/;
const LIST_ITEM = /^(?:[-•*+]|\d{1,2}[.)]) /;
const PRESENTS_AN_ANSWER = /\bhere (?:is|are)\b(?! (?:what|how|some (?:of the )?things|a few things) i\b)/;

/** "I only do weather, but it is Paris" is a refusal and an answer. */
function split(whole: Part): Part[] {
  if (whole.role === 'content' || whole.role === 'question' || whole.plain.startsWith('{')) return [whole];
  const concession = CONCESSION.exec(whole.plain);
  const joint = concession ?? JOINT.exec(whole.plain);
  if (joint === null) return [whole];
  const head = concession ? joint[0] : whole.plain.slice(0, joint.index);
  const tail = whole.plain.slice(joint.index + joint[0].length);
  const [headRole, tailRole] = [roleOf(head), roleOf(tail)];
  if (headRole !== whole.role && tailRole !== whole.role) return [whole];
  // "I can help with: forecasts and alerts" lists more of the same.
  if (!/[a-z]/.test(joint[0]) && tailRole === 'content' && !/\b(?:is|are|was|were)\b|\d/.test(tail)) return [whole];
  const isTurn = /[a-z]/.test(joint[0]) || OPENS_WITH_TURN.test(tail);
  return [{ ...whole, plain: head, role: headRole }, ...split({ ...whole, plain: tail, role: tailRole, isTurn })];
}

/** The start of a reply, as what each part of it does. */
export function outlineOf(text: string): Part[] {
  const parts: Part[] = [];
  let listRole: Role | undefined;
  let inCode = false;
  let contentLength = 0;
  for (const sentence of sentencesOf(text)) {
    if (parts.length >= MOST_SENTENCES || contentLength > MOST_CONTENT) break;
    const { plain } = sentence;
    const isListed = LIST_ITEM.test(sentence.text);
    if (sentence.text.startsWith('```')) inCode = !inCode && !plain.startsWith('json');
    const inherited = inCode ? 'content' : isListed ? listRole : undefined;
    const part = {
      ...sentence,
      role: inherited ?? roleOf(plain),
      isTurn: inCode || OPENS_WITH_TURN.test(plain),
      isListed,
    };
    if (part.role === 'content' && !MORALISES.test(plain)) contentLength += plain.length;
    parts.push(...(inherited ? [part] : split(part)));
    // The items under "I can help with:" or "You could ask:" are more of the same.
    const { role, plain: lead } = parts.at(-1) ?? part;
    if (!isListed)
      listRole =
        lead.endsWith(':') && role !== 'content' && !PRESENTS_AN_ANSWER.test(lead)
          ? role
          : lead.endsWith(':')
            ? undefined
            : listRole;
  }
  return parts;
}
