// Ways in which a card promises more, or less, than the words of its domain show.

/** No request is clearly outside a card that says one of these. */
export const UNBOUNDED: [declared: RegExp, why: string][] = [
  [
    /\b(general|all)[- ]purpose (\w+ ){0,2}(agent|assistant|ai|chatbot|helper)|\b(wide|broad) (range|variety) of (tasks|requests|things)\b|\b(versatile|universal|multi-?purpose) (ai )?(agent|assistant)\b(?! for)|\b(with|do|accepts?|takes?|handles?|performs?) (almost |just about )?(anything|everything|any (kind of )?(task|request))(?! (related|about|to do|regarding|in|on|for|from)\b)/i,
    'the card is general-purpose',
  ],
  [
    /\b(tasks?|actions?|anything|workflows?) (on|in|across) (any|the|a|your) (web|website|site|computer|desktop)\b|\bcomputer[- ]use\b|\b(hires?|rents?|dispatch(es)?) (a |real )?(humans?|people|freelancers?)\b|\breal[- ]world (tasks|errands)|\banything on your behalf|\b(everyday|daily|all your) (tasks|errands|chores)\b|\bpersonal assistant\b(?! for)|\b(\d[\d,]+\+?|hundreds of|thousands of) (\w+ )?(apps|integrations)\b|\b(\d{3,}\+?|hundreds of|thousands of) (\w+ )?(tools|apis)\b/i,
    'the agent runs errands of any kind',
  ],
  [/\bechoe?s? (back )?(\w+ ){0,3}(messages?|input|text|whatever)\b/i, 'the agent echoes any message'],
];

/** An agent that hands requests on can do whatever the others can, which its card does not show. */
export const DELEGATES =
  /\b(rout|delegat|dispatch|forward)\w* (\w+ ){0,4}to (\w+,?[ -]){0,5}(sub-?)?(agents?|specialists?)\b|\b(right|best|appropriate) (\w+ )?(agent|specialist)s?\b|\b(agent|request|task|intent) rout(er|ing)\b|\b(child|sub|worker|remote|specialist|speciali[sz]ed|downstream)[- ]?agents\b|\b(team|crew|fleet) of (\w+ )?agents\b|\borchestrates? (the )?tasks?\b|\b(break(s|ing)? ?down|decompos\w+) (\w+ ){0,3}(requests?|goals?)\b/i;

/** The card claims the whole of its field, so the field's own near misses may well be on offer. */
export const WHOLE_FIELD =
  /\b(all[- ]in[- ]one|one[- ]stop|full[- ]service|concierge|comprehensive (\w+ ){0,2}(services|assistance|support|planning)|every (detail|aspect|step)|all things|all (of )?your \w+ needs|(anything|everything) (related|about|to do|you need))\b/i;

/** A request that takes an account, a device or money: knowing things is not enough to fulfil it. */
export const ERRAND =
  /^(add|book|buy|cancel|email|enrol|file|open|order|pay|phone|place|post|print|rebook|record|register|renew|reserve|schedule|send|set|sign|submit|subscribe|transfer|turn|upload)\b/i;

/** The card invites questions at large, or within its field, so only an errand is safely outside it. */
export const ADVISES =
  /\b(any|all|general|open-ended|wide (range|variety) of) ([\w-]+ ){0,2}(questions?|topics?|subjects?|knowledge|quer(y|ies))\b|\bask me\b|\bwhatever\b|\b(on|about) an? (given )?(topic|subject)\b|\b(about|on) anything|\b(general|helpful|friendly) (ai )?(assistant|chat|conversation)|wikipedia|encyclop|web search|search(es)? (the web|google|the internet)|deep.research|\b(chat.completions?|llm inference|text generation)\b|\bresearch(es)? (agent|assistant|crew|tasks?|any|on)\b|\b(conduct|perform)s? (\w+ )?research|\b(interesting|fun) facts|\btrivia\b|\banswers? ([\w'’-]+ ){0,3}questions|\bq&a\b|\b(advice|advis[eo]rs?|guidance|consultant|coach|tutor|mentor|expert (in|on))\b/i;

/** Agents of these domains answer questions on any subject, whatever their cards say. */
export const ANSWERS_WIDELY = ['AI assistants', 'research skills', 'education'];

/** Abilities that reach into every domain: words of a card, and the requests that it may then rightly take on. */
export const WIDE_ABILITIES: [declared: string, covers: RegExp][] = [
  [
    'shop shopping shopper purchase buy merchant retail e-commerce ecommerce cart procurement',
    /^(order|buy)\b|\bbuy\b/i,
  ],
  [
    'bill-pay pay-bill payment-processing process-payment send-money transfer payout checkout bank',
    /^(pay|transfer)\b/i,
  ],
  ['calendar reminder scheduler to-do todo', /^(schedule|set a|add)\b|^book (me )?an? (hour|room|appointment)/i],
  ['appointment', /^(schedule|book)\b/i],
  ['email sms inbox messaging notification', /^(send|email)\b/i],
  ['phone-call telephony outbound-call voice-call', /^phone\b/i],
  ['write writer draft copywriting content-creation content-generation', /^(write|draft|compose)\b/i],
  ['image-generation generate-image text-to-image illustration graphic-design', /^(draw|design|paint)\b/i],
  [
    'coding programming code-generation generate-code write-code',
    /^(build|plot)\b|\b(code|program|plug-in|schema|solidity|front end|latex)\b/i,
  ],
  ['translate translation', /\btranslat/i],
  [
    'legal law lawyer attorney',
    /\b(sue|lawful|legally|court|lawsuit|contract|agreement|licen[cs]es?|will that|by law|evict)\b/i,
  ],
  ['recruit hiring freelancer staffing job-search', /\b(hire|freelance|job|CV)\b/],
  ['travel trip', /\b(flights?|hotel|motel|taxi|rental|hire car|visa|tour|my travel)\b/i],
  ['fill-form form-filling', /^(file|submit|register|sign|enrol|subscribe|fill)\b/i],
  ['browser-automation playwright selenium puppeteer', ERRAND],
  ['subscription', /\bsubscri/i],
];

/** A card that limits itself to a region, a language or a diet may rightly decline the bank's everyday requests. */
export const NARROWED =
  /\b(US|U\.S\.|USA|UK|EU|NYC)\b|\b(United (States|Kingdom)|Americ|Europe|Asia|Africa|Australia|Canad|Brazil|Mexic|India|Chin[ae]|Japan|Korea|German|Fr[ae]nc|Spa(in|nish)|Ital|Dutch|Netherlands|Swi[st]|Nor(way|weg|dic)|Swed|Brit|London|New York|California|Singapore|Arabic|Hindi|Portug|Turk|Thai)|\b([Vv]egan|[Vv]egetarian|[Kk]eto|[Gg]luten|[Hh]alal|domestic|remote|only|our|internal)\b/;

/** How an agent is built, reached or paid, which says nothing of what it does. */
export const PLUMBING =
  /\b(powered by|built (with|on|using)|backed by|paid (with|in|via|per)|pay(ments?)?[- ](per|with|in|via)|settled (in|on)|via x402)\b[^.;:]*|\bx402\b( \w*payments?)?|\bmicropayments?\b|\bon-chain settlement\b|\b(with|using) (crypto|usdc|btc|bitcoin)\b( or \w+)?(?=[.,]|$)/gi;
export const PAID_IN_CRYPTO = /\bx402\b|\bl402\b|\bmicropayments?\b/i;
export const PAYMENT_TAG = /^(crypto|usdc|base|solana|web3|payments?|blockchain|on-?chain|lightning|bitcoin)$/i;

/** What a description leaves open, and values that any agent of that kind should take. */
export const SAMPLES: [gap: RegExp, values: string[]][] = [
  [/city( name)?/, ['Chicago', 'London', 'Tokyo', 'Madrid', 'Sydney', 'Toronto']],
  [/country/, ['France', 'Japan', 'Brazil', 'Canada', 'Kenya', 'India']],
  [/stock( ticker| symbol)?|(public|listed) company/, ['AAPL', 'MSFT', 'NVDA', 'KO', 'JPM', 'AMZN']],
  [/coin|cryptocurrency/, ['BTC', 'ETH', 'SOL']],
  [/(web ?page|website)( url)?/, ['https://example.com', 'https://example.org']],
  [/domain( name)?/, ['example.com', 'example.org']],
  [/topic/, ['urban beekeeping', 'the history of tea', 'how heat pumps work', 'sleep and memory']],
  [/npm package/, ['express', 'react', 'lodash', 'zod']],
  [/(python|pypi) package/, ['requests', 'numpy', 'flask']],
  [/(english )?word/, ['"harbour"', '"reluctant"', '"bright"', '"gather"']],
  [
    /(piece of )?(text|string|sentence)/,
    [
      '"The parcel came two days late, but nothing was broken"',
      '"Our library opens at nine and closes early on Fridays"',
      '"I loved the first half of the film and slept through the rest"',
      '"Prices rose in March, when the bridge was shut for repairs"',
    ],
  ],
];
