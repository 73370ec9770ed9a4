import type { StreamResponse } from '@a2a-js/sdk';

const EVENT_END = /\r?\n\r?\n/;
const REST_ARTIFACT = /"artifact(Update|_update)"\s*:/;

/** Two flags of an A2A 0.3 stream that the SDK drops, read from the stream's own text: `final` and, over REST, `append`. */
export class DroppedFlags {
  sawFinal: boolean = false;
  private unfinished: string = '';
  /** One for each artifact event that has come and is not yet applied. */
  private readonly appends: boolean[] = [];

  read(chunk: string): void {
    const events = (this.unfinished + chunk).split(EVENT_END);
    this.unfinished = events.pop() ?? '';
    for (const event of events) {
      this.sawFinal ||= /"final"\s*:\s*true/.test(event);
      if (REST_ARTIFACT.test(event)) this.appends.push(/"append"\s*:\s*true/.test(event));
    }
  }

  restore({ payload }: StreamResponse): void {
    if (payload?.$case === 'artifactUpdate' && this.appends.shift()) payload.value.append = true;
  }
}
