import MiniSearch from 'minisearch';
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
