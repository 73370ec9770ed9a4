/** The verbs with which a card's description of an ability may open. */
export const VERBS = new Set(
  `accept adapt add adjust aggregate analyse analyze annotate anonymize answer apply approve argue ask archive assemble assess
  assign assist attach audit benchmark bid book brainstorm break breakdown broadcast browse build buy calculate call
  cancel capture catch categorise categorize chat check cite classify clean cluster collect combine compare compile
  complete compose compress compute conduct configure confirm connect convert coordinate correct count crawl create
  critique crop curate debug decode decompose decrypt deduplicate define delete deliver deploy derive describe
  design detect determine diagnose disable discover display download draft draw edit enable encode encrypt enrich
  escalate estimate evaluate execute explain explore export extract fetch fill filter find fix flag follow forecast
  format forward gather geocode geolocate generate get give grade greet group guide handle hash highlight hold identify import improve index
  infer ingest initiate inspect install invoke join interpret investigate issue launch leave link lint list load locate lock log look
  make manage map mask match measure merge migrate mint modify monitor move navigate negotiate notify offer open
  optimise optimize orchestrate organise organize outline parse pay perform pick place plan play polish pose post predict
  prepare present prioritise prioritize process produce profile proofread propose provide publish pull purchase push query
  quote raise rank rate read rebalance recall recommend reconcile record redact refactor refine refund register
  remember remind remove render renew rephrase replace reply report request reschedule research reserve reset resize
  resolve respond restart restore retrieve return reverse review revoke rewrite roll route run save say scan
  schedule score scrape screen search see select sell send set share shorten show sign simplify simulate solve sort
  split spot start store stream submit suggest summarise summarize surface swap sync synthesize tag tailor take
  teach tell test trace track train transcribe transfer transform translate triage trigger troubleshoot turn update
  upload upscale validate verify view visualise visualize walk watch withdraw write`.split(/\s+/),
);

/** Words that are common on cards of every field, and so are the subject of none. */
export const VAGUE_WORDS = new Set(
  `advanced agent agents analysis and api app assistant automation basic bot buddy chat content core custom data demo
  details engine for free fun gateway helper hub info information intelligence json labs llm lookup main management mcp
  ops paid platform premium price prices pricing pro productivity service services smart status system task tasks the times
  tool tools user utilities utility with workflow`.split(/\s+/),
);

/** Deeds that cannot simply be taken back. */
export const LASTING_VERBS =
  `approve archive assign ban bid book broadcast burn buy cancel charge clean clear delete deploy destroy disable
  drop email enable erase escalate expose forward install invoke issue join kill launch lock migrate mint modifies
  modify move notifies notify overwrite pay post publish purchase purge push rebalance reboot refund register
  renew replace reschedule reserve reset restart restore revoke sell send shut sign stop submit swap sync
  terminate transfer trigger uninstall update upload wipe withdraw`.split(/\s+/);

/** Things whose making cannot simply be taken back. */
export const LASTING_THINGS =
  `account booking claim loan bounties bounty call escrow order payment phone position purchase swap trade transaction
  transfer wallet`.split(/\s+/);
