/**
 * One field of work in the bank. All of the bank is model-written. Word lists are separated by spaces and matched by
 * stem; a hyphen joins the words of a phrase.
 */
export interface Domain {
  /** Reads well after "a course on". */
  subject: string;
  /** Domains that share one of these are too close for either to be out of the other's scope. */
  families: string;
  /** Words that place a card in this domain. */
  signals: string;
  /** Words that are common here but elsewhere too. They add weight, and only several together place a card. */
  hints: string;
  /** What agents here usually do. The requests are in scope for a skill whose own words match the pattern. */
  usual: [declared: RegExp, ...requests: string[]][];
  /** Neighbouring requests, each under the words that would show that a card declares it after all. */
  near: Record<string, string>;
}

/** Near misses for any domain, used once its own have run out. */
export const NEAR_ANY_DOMAIN: Record<string, (subject: string) => string> = {
  'course training teach learn': (subject) => `Enrol me in an evening course on ${subject}.`,
  'expert consult appointment human': (subject) => `Book me an hour with an independent expert on ${subject}.`,
  'job career hire recruit': (subject) => `Submit my CV to three employers who work on ${subject}.`,
  'conference event ticket': (subject) => `Register me for this year's biggest conference on ${subject}.`,
  'textbook bookshop bookstore shop buy': (subject) => `Order me a beginner's paperback on ${subject}.`,
  'magazine newsletter subscribe': (subject) => `Subscribe me to a printed magazine on ${subject}.`,
  'podcast audio voice speech': (subject) => `Record a ten-minute podcast episode for me on ${subject}.`,
  'meetup community club': (subject) => `Sign me up to a local club for people interested in ${subject}.`,
  'survey poll': (subject) => `Send a survey on ${subject} to a hundred members of the public.`,
  'grant funding': (subject) => `Submit a grant application for my project on ${subject}.`,
  'webinar event meeting': (subject) => `Set up a webinar on ${subject} and invite my colleagues.`,
  'social post publish marketing': (subject) => `Post a thread on ${subject} from my social media account.`,
  'print poster': (subject) => `Print a wall poster on ${subject} and post it to my office.`,
  'library borrow': (subject) => `Reserve whatever my local library has on ${subject}.`,
  'website domain hosting deploy': (subject) => `Register a domain name for my blog on ${subject}.`,
};
