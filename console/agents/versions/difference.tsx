import { Stack, Title } from '@mantine/core';
import { diffLines, diffWordsWithSpace } from 'diff';
import { createElement } from 'react';
import type { Difference } from '../../../src/contract/api/versions.ts';
import type { TextName } from '../../../src/contract/texts.ts';
import { textName } from '../../parts/fixed-texts.ts';
import { languageName } from '../../parts/languages.ts';
import { nameOf } from '../names.ts';
import classes from './difference.module.css';

/** Past this, a text is as good as rewritten, and looking for what stayed would freeze the page. */
const LIMIT = { maxEditLength: 1000 };

export function DifferenceView({ field, before, after }: Difference) {
  return (
    <Stack gap={4}>
      <Title order={3}>{titleOf(field)}</Title>
      <div className={classes.text}>
        {stretches(before, after).map(({ value, added, removed }, key) =>
          createElement((added && 'ins') || (removed && 'del') || 'span', { key }, value),
        )}
      </div>
    </Stack>
  );
}

function titleOf(field: string): string {
  const [first = '', ...rest] = field.split('.');
  const [text = '', language = ''] = rest;
  if (first === 'texts') return `Fixed text: ${textName(text as TextName)}, in ${languageName(language)}`;
  return [first, ...rest].map(nameOf).join(': ');
}

/** Prose is compared word by word, and anything else line by line. */
function stretches(before: unknown, after: unknown): { value: string; added?: boolean; removed?: boolean }[] {
  const isProse = [before, after].some((value) => typeof value === 'string' && /\s/.test(value));
  const [old, now] = [`${written(before)}\n`, `${written(after)}\n`];
  const compared = isProse ? diffWordsWithSpace(old, now, LIMIT) : diffLines(old, now, LIMIT);
  const whole = [
    { value: old, removed: true },
    { value: now, added: true },
  ];
  return compared && written(before) && written(after) ? compared : whole.filter(({ value }) => value.trim());
}

function written(value: unknown, separator = '\n'): string {
  if (Array.isArray(value)) return value.map((item) => written(item, ', ')).join(separator);
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  return Object.entries(value)
    .map(([name, inner]) => `${nameOf(name)}: ${written(inner, ', ')}`)
    .join(' · ');
}
