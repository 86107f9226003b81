import { Accordion, Badge, Group, Select, Text, Textarea } from '@mantine/core';
import { useState } from 'react';
import { DEFAULT_TEXTS, fixedText, languagesOf, type TextName } from '../../../src/contract/texts.ts';
import { rewritten, textName } from '../../parts/fixed-texts.ts';
import { languageName, languageOptions } from '../../parts/languages.ts';
import { Section } from '../../parts/page.tsx';
import { Written } from '../../parts/written.tsx';
import { useAgent } from '../agent.ts';
import { PROSE, type SectionProps } from './field.ts';

const NAMES = Object.keys(DEFAULT_TEXTS) as TextName[];

export function FixedTexts({ config: { texts }, edit, errorAt }: SectionProps) {
  const { workspaceTexts } = useAgent();
  const [language, setLanguage] = useState('en');
  const choice = (
    <Select
      aria-label="Language"
      w={160}
      searchable
      allowDeselect={false}
      data={languageOptions(languagesOf([texts, workspaceTexts]))}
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
