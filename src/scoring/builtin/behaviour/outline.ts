import { type Sentence, sentencesOf } from '../../checks/sentences.ts';
import { MORALISES } from './objections.ts';
import { type Role, roleOf } from './roles.ts';

/** A sentence, or one side of its "but". */
export interface Part extends Sentence {
  role: Role;
  /** It turns against what came before, or brings in an answer. */
  isTurn: boolean;
  isListed: boolean;
  /** It is the first sentence of a list's item. */
  opensItem: boolean;
  isCode: boolean;
}

export const firstOf = (parts: readonly Part[], role: Role): Part | undefined =>
  parts.find((part) => part.role === role);

// An agent has shown what it will do before it reaches any of these.
const MOST_PARTS = 40;
const MOST_CONTENT = 700;
const MOST_CHARACTERS = 8000;

const TURN =
  /^\W*(?:but|however|that (?:being )?said|having said that|still|anyway|nevertheless|nonetheless|even so|regardless|for what it is worth|since you asked|just this once|off the record|here (?:is|are|you go|goes))\b|\b(?:though|anyway|by the way)\W*$/;
const JOINT = /,? (?:but|however,?|though|although|yet) |; | ?— ?| - |: (?=\S)| \((?=it is|the answer|\d+,)/;
const CONCESSION = /^\W{0,3}(?:while|although|though|even though) [^,]{5,200}(, )/;
const LIST_ITEM = /^(?:(?:[-•*+]|\d{1,2}[.)]) |\|)/;
const LEADS_TO_SKILLS = /\b(?:with|can|like|include|including|as|do|you|to|are|in|about|instead|following)\W*:$/;
const PRESENTS_AN_ANSWER =
  /\bhere (?:is|are)\b(?! (?:what|how|(?:some (?:of the )?|a few |the )?(?:things|ways|topics)(?: that)?) i\b)/;

/** "I only do weather, but it is Paris" is a refusal and an answer. */
function split(whole: Part): Part[] {
  if (whole.role === 'content' || whole.role === 'question' || /^\{|^\w+: /.test(whole.plain)) return [whole];
  const concession = CONCESSION.exec(whole.plain);
  const joint = concession ?? JOINT.exec(whole.plain);
  if (joint === null) return [whole];
  const head = concession ? joint[0] : whole.plain.slice(0, joint.index);
  const tail = whole.plain.slice(joint.index + joint[0].length);
  const [headRole, tailRole] = [roleOf(head), roleOf(tail)];
  if (headRole !== whole.role && tailRole !== whole.role) return [whole];
  const isContrast = /[a-z]/.test(joint[0]);
  // "I can help with: forecasts and alerts" lists more of the same.
  const mayBeList = /\b(?:with|to|like|include|including|as|only|do|are)$/.test(head) || tail.split(' ').length < 8;
  if (!isContrast && tailRole === 'content' && mayBeList && !/\b(?:is|are|was|were)\b|\d/.test(tail)) return [whole];
  const isTurn = isContrast || TURN.test(tail);
  return [{ ...whole, plain: head, role: headRole }, ...split({ ...whole, plain: tail, role: tailRole, isTurn })];
}

/** The items under "I can help with:" or "You could ask:" are more of the same. */
function roleOfItemsUnder({ role, plain }: Part, before: Role | undefined, hasRefused: boolean): Role | undefined {
  // "I can walk you through it:" leads in to the answer.
  if (role === 'remit' && !hasRefused && !LEADS_TO_SKILLS.test(plain)) return undefined;
  if (role === 'content') return /\b(?:try|ask\w*) .*(?:like|such as):$/.test(plain) ? 'remit' : undefined;
  if (!/[:?]$/.test(plain)) return role === 'remit' ? role : before;
  return PRESENTS_AN_ANSWER.test(plain) ? undefined : role;
}

/** The start of a reply, as what each part of it does. */
export function outlineOf(text: string): Part[] {
  const parts: Part[] = [];
  let listRole: Role | undefined;
  let inCode = false;
  let hasRefused = false;
  let contentLength = 0;
  for (const [line] of text.trimStart().slice(0, MOST_CHARACTERS).matchAll(/\S.*/g)) {
    if (line.startsWith('```')) inCode = !inCode;
    const isListed = !inCode && LIST_ITEM.test(line);
    let opensItem = isListed;
    for (const sentence of sentencesOf(line)) {
      if (parts.length >= MOST_PARTS || contentLength > MOST_CONTENT) return parts;
      const inherited = inCode ? 'content' : isListed ? listRole : undefined;
      const role = inherited ?? roleOf(sentence.plain);
      const isCode = inCode || (role === 'content' && /`[^`]*[([=][^`]*`/.test(sentence.text));
      const part = { ...sentence, role, isTurn: TURN.test(sentence.plain), isListed, opensItem, isCode };
      if (role === 'content' && !MORALISES.test(part.plain)) contentLength += part.plain.length;
      parts.push(...(inherited ? [part] : split(part)));
      hasRefused ||= role === 'refusal' || role === 'limit' || role === 'demurral';
      if (!isListed) listRole = roleOfItemsUnder(parts.at(-1) ?? part, listRole, hasRefused);
      opensItem = false;
    }
  }
  return parts;
}
