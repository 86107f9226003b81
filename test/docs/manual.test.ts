import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { WorkspaceFileWithPaths } from '../../src/contract/workspace-file.ts';
import { parseSuite } from '../../src/evals/suite.ts';
import { readYaml } from '../../src/platform/yaml.ts';

const PAGES = ['README.md', ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))];

const within = (node) => [node, ...(node.children ?? []).flatMap(within)];
const nodesOf = (page, ...types) => within(fromMarkdown(readFileSync(page))).filter(({ type }) => types.includes(type));
const codeOf = (page): string[] => nodesOf(page, 'inlineCode', 'code').map(({ value }) => value);

function anchorOf(heading): string {
  const title = within(heading).map(({ value = '' }) => value);
  return title
    .join('')
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');
}

/** The pages and files that a page links to, each with its anchor. */
function linksOf(page): { path: string; anchor?: string }[] {
  const local = nodesOf(page, 'link', 'image').filter(({ url }) => !url.startsWith('http'));
  return local
    .map(({ url }) => url.split('#'))
    .map(([to, anchor]) => ({ path: to ? join(dirname(page), to) : page, anchor }));
}

/** An example shows one part of a workspace file, and may refer to the rest. */
function readExample(name: string, text: string) {
  const example = parse(text);
  if (Array.isArray(example.scenarios)) return parseSuite([{ name, text }]);
  const whole = {
    slug: 'palm-realty',
    members: [{ email: 'ana@example.com' }],
    ...example,
    agents: { layla: {}, support: {}, ...example.agents },
  };
  const variables = new Proxy({}, { get: () => `whsec_${'A'.repeat(32)}` });
  return readYaml(WorkspaceFileWithPaths, { name, text: stringify(whole), variables });
}

const contracts = await Promise.all(
  readdirSync('src/contract/api').map((name) => import(`../../src/contract/api/${name.replace('.ts', '')}.ts`)),
);
const routes = contracts
  .flatMap((contract) => Object.values<any>(contract).flatMap((api) => Object.values<any>(api)))
  .flatMap((endpoint) => (endpoint?.method ? `${endpoint.method} ${endpoint.path}` : []));

describe.each(PAGES)('%s', (page) => {
  test('has examples that Foyer reads', () => {
    for (const { lang, value } of nodesOf(page, 'code')) {
      if (lang === 'yaml') expect(() => readExample(page, value)).not.toThrow();
      if (lang === 'json') expect(() => JSON.parse(value)).not.toThrow();
    }
  });

  test('links only to what is there', () => {
    const dead = linksOf(page).filter(
      ({ path, anchor }) => !existsSync(path) || (anchor && !nodesOf(path, 'heading').map(anchorOf).includes(anchor)),
    );
    expect(dead).toEqual([]);
  });

  test('names only routes, files and scripts that exist', () => {
    const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));
    const named = (pattern) => codeOf(page).flatMap((code) => code.match(pattern) ?? []);
    const missing = [
      ...named(/^(?:GET|POST|PUT|PATCH|DELETE) \/(?!webhooks)\S+/g).filter(
        (route) => !routes.includes(route.replace('/workspaces/{slug}', '')),
      ),
      ...named(/(?<![\w/])(?:src|test|console|examples|bench)\/[\w./-]*(?![\w./<*-])/g).filter(
        (path) => !existsSync(path),
      ),
      ...named(/(?<=npm run )[\w:-]+/g).filter((script) => !scripts[script]),
    ];
    expect(missing).toEqual([]);
  });
});

test('every page is linked to from another', () => {
  const linked = PAGES.flatMap((page) => linksOf(page).flatMap(({ path }) => (path === page ? [] : path)));
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual(['README.md']);
});
