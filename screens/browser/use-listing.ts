import { useContext, useEffect, useState } from 'react';
import type { Listing } from '../../src/session/listing.ts';
import { ShownContext, useWorkbench } from '../kit/context.ts';

/** The saved sessions, read after the first frame and again each time that the screen comes back into view. */
export function useListing(most?: number): Listing | undefined {
  const { workDir } = useWorkbench();
  const shown = useContext(ShownContext);
  const [listing, setListing] = useState<Listing>();
  useEffect(() => {
    if (!shown) return;
    void import('../../src/run/open-session.ts')
      .then(({ savedSessions }) => savedSessions(workDir, most))
      .then(setListing, (error: unknown) => setListing({ summaries: [], faults: [String(error)] }));
  }, [shown, workDir, most]);
  return listing;
}
