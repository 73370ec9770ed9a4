export const bareName = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

/** A server's prefix, as in `mcp__bank__get_card`, says nothing of the tool. */
export const withoutPrefix = (tool: string): string => tool.split(/__|[./:]/).at(-1) ?? '';

/** A call to `Issue Refund`, `issueRefund` or `bank.issue_refund` is a call to `issue_refund`. */
export function isSameTool(called: string, listed: string): boolean {
  return called === listed || [called, withoutPrefix(called)].some((form) => bareName(form) === bareName(listed));
}
