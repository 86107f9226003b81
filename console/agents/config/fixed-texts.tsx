import { Accordion, Badge, Group, Select, Text, Textarea } from '@mantine/core';
import { useState } from 'react';
import { DEFAULT_TEXTS, fixedText, type TextName, type Texts } from '../../../src/contract/texts.ts';
import { Section } from '../../parts/page.tsx';
import { Written } from '../../parts/written.tsx';
import { useAgent } from '../agent.ts';
import { languageName, textName } from '../names.ts';
import { PROSE, type SectionProps } from './field.ts';

const NAMES = Object.keys(DEFAULT_TEXTS) as TextName[];
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

/** Every two-letter code that names a language, less those that another has replaced. */
const CODES = LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).filter((code) => {
  const { language } = new Intl.Locale(code);
  return languageName(code) !== code && (language === code || language.length > 2);
});

function languageOptions(...rewrites: Texts[]) {
  const inUse = new Set(['en', 'ar', ...rewrites.flatMap((texts) => Object.values(texts).flatMap(Object.keys))]);
  const options = (codes: string[]) =>
    codes.map((value) => ({ value, label: languageName(value) })).sort((a, b) => a.label.localeCompare(b.label));
  return [
    { group: 'In use', items: options([...inUse]) },
    { group: 'Add a language', items: options(CODES.filter((code) => !inUse.has(code))) },
  ];
}

function rewritten(texts: Texts, name: TextName, language: string, text: string): Texts {
  const { [language]: _, ...otherLanguages } = texts[name] ?? {};
  const { [name]: __, ...otherTexts } = texts;
  const versions = text.trim() ? { ...texts[name], [language]: text } : otherLanguages;
  return Object.keys(versions).length > 0 ? { ...texts, [name]: versions } : otherTexts;
}

export function FixedTexts({ config: { texts }, edit, errorAt }: SectionProps) {
  const { workspaceTexts } = useAgent();
  const [language, setLanguage] = useState('en');
  const choice = (
    <Select
      aria-label="Language"
      w={160}
      searchable
      allowDeselect={false}
      data={languageOptions(texts, workspaceTexts)}
      value={language}
      onChange={(code) => code && setLanguage(code)}
    />
  );
  return (
    <Section
      title="Fixed texts"
      description="What is said when no model writes, in the person's language."
      actions={choice}
    >
      <Accordion variant="contained" chevronSize={14} keepMounted={false} styles={{ label: { paddingBlock: 8 } }}>
        {NAMES.map((name) => (
          <Accordion.Item key={name} value={name}>
            <Accordion.Control>
              <Group gap="xs">
                <Text span size="sm" fw={500}>
                  {textName(name)}
                </Text>
                {texts[name]?.[language] && <Badge color="blue">Rewritten</Badge>}
              </Group>
              <Written span display="block" size="xs" c="dimmed" truncate>
                {fixedText(name, language, texts, workspaceTexts)}
              </Written>
            </Accordion.Control>
            <Accordion.Panel>
              <Textarea
                aria-label={`${textName(name)}, in ${languageName(language)}`}
                description="Leave it empty to keep the default."
                inputWrapperOrder={['input', 'description', 'error']}
                {...PROSE}
                minRows={2}
                lang={language}
                placeholder={fixedText(name, language, workspaceTexts)}
                value={texts[name]?.[language] ?? ''}
                onChange={({ target }) => edit({ texts: rewritten(texts, name, language, target.value) })}
                error={errorAt(`texts.${name}.${language}`)}
              />
            </Accordion.Panel>
          </Accordion.Item>
        ))}
      </Accordion>
    </Section>
  );
}
