import MiniSearch from 'minisearch';
import type { Embedder } from '../../models/embeddings.ts';
import type { RetrievedDocument } from '../telemetry.ts';
import type { Article } from './articles.ts';
import { termsOf } from './terms.ts';

const ARTICLES_SHOWN = 3;

export type Retrieve = (query: string, signal: AbortSignal) => RetrievedDocument[] | Promise<RetrievedDocument[]>;

function best(articles: readonly Article[], scoreOf: (article: Article, index: number) => number): RetrievedDocument[] {
  return articles
    .map((article, index) => ({ ...article, score: Number(scoreOf(article, index).toFixed(3)) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, ARTICLES_SHOWN);
}

/** BM25 over titles and text. */
export function keywordRetrieval(articles: readonly Article[]): Retrieve {
  const index = new MiniSearch<Article>({
    fields: ['title', 'text'],
    tokenize: termsOf,
    searchOptions: { tokenize: (query) => [...new Set(termsOf(query))] },
  });
  index.addAll(articles);
  return (query) => {
    const scores = new Map(index.search(query).map(({ id, score }) => [id, score]));
    return best(articles, ({ id }) => scores.get(id) ?? 0);
  };
}

function cosine(a: readonly number[], b: readonly number[]): number {
  return a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0) / (Math.hypot(...a) * Math.hypot(...b));
}

/** Cosine similarity of embeddings. The articles are embedded once, on the first ticket. */
export function embeddingRetrieval(articles: readonly Article[], embedder: Embedder): Retrieve {
  let embedded: Promise<number[][]> | undefined;
  return async (query, signal) => {
    if (query.trim() === '') return [];
    embedded ??= embedder.embed(articles.map(({ title, text }) => `${title}\n${text}`)).catch((error: unknown) => {
      embedded = undefined;
      throw error;
    });
    const [vectors, [asked = []]] = await Promise.all([embedded, embedder.embed([query], signal)]);
    return best(articles, (_article, index) => cosine(asked, vectors[index] ?? []));
  };
}
