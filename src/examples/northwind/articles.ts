import { readFileSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { packageFile } from '../../base/locations.ts';

export interface Article {
  id: string;
  title: string;
  /** The answer, then a paragraph of keywords. */
  text: string;
}

export function dataFile(...path: string[]): string {
  return packageFile('src', 'examples', 'northwind', 'data', ...path);
}

export function readArticles(): Article[] {
  const folder = dataFile('articles');
  return readdirSync(folder).map((file) => {
    const [heading = '', ...lines] = readFileSync(join(folder, file), 'utf8').split(/\r?\n/);
    return { id: basename(file, '.md'), title: heading.replace('# ', ''), text: lines.join('\n').trim() };
  });
}
