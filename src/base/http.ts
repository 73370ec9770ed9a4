/** The one HTTP client, shared by both SDKs and every other caller. */
export const httpFetch: typeof fetch = (input, init) => fetch(input, init);
