import { Select, Textarea } from '@mantine/core';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { settingsApi } from '../../../src/contract/api/settings.ts';
import { DEFAULT_TEXTS, fixedText, languagesOf, type TextName, type Texts } from '../../../src/contract/texts.ts';
import { useAction } from '../../api/hooks.ts';
import { languageOptions } from '../../parts/languages.ts';
import { rewritten } from '../../parts/rewrites.ts';
import { capitalised } from '../../parts/words.ts';
import { SettingsForm, useSettingsForm } from '../parts/form.tsx';
import { nameOfField } from '../parts/words.ts';

const PURPOSES: Record<string, string> = {
  apology: 'When the agent cannot answer a customer',
  memberApology: 'When the agent cannot answer a member',
  offTopic: 'When a question is off topic',
  unreadable: 'When a message cannot be opened',
  voiceUnheard: 'When a voice note cannot be heard',
  specialist: 'In place of a figure that is not verified',
  handedOver: 'When a conversation goes to people',
  holding: 'While a customer waits for a person',
  officeClosed: 'Outside office hours',
  confirm: 'Before a tool acts',
  yes: 'The button that agrees',
  no: 'The button that declines',
  cancelled: 'When the person declines',
  confirmationGone: 'When they agree too late',
  working: 'While a slow reply is written',
  talkToPerson: 'The button that asks for a person',
  builtInGreeting: 'Built-in answerer: greeting',
  builtInTopic: 'Built-in answerer: a known topic',
  builtInUnknown: 'Built-in answerer: no answer',
  listButton: 'The button that opens a list',
  choose: 'Above a set of choices',
};

export function FixedTexts({ saved }: { saved: Texts }) {
  const { language = 'en' } = useSearch({ from: '/w/$slug/settings/' });
  const navigate = useNavigate({ from: '/w/$slug/settings/' });
  const form = useSettingsForm({ texts: saved });
  const save = useAction(settingsApi.changeGeneral, { form, done: 'Saved', onSuccess: form.markSaved });
  const { texts } = form.values;
  return (
    <SettingsForm action={save} isDirty={form.isDirty()} onSave={() => save.mutate({ body: { texts } })}>
      <Select
        label="Language"
        description="Each person gets the text in their own language, or else in English. An empty field uses the wording shown in grey."
        data={languageOptions([...languagesOf([texts]), language])}
        value={language}
        onChange={(chosen) =>
          navigate({ search: { language: chosen ?? undefined }, replace: true, resetScroll: false })
        }
        searchable
        allowDeselect={false}
        styles={{ wrapper: { maxWidth: 240 } }}
      />
      {(Object.keys(DEFAULT_TEXTS) as TextName[]).map((name) => {
        const text = texts[name]?.[language] ?? '';
        const standard = fixedText(name, language, rewritten(texts, name, language, ''));
        return (
          <Textarea
            key={name}
            label={PURPOSES[name] ?? capitalised(nameOfField(name))}
            placeholder={standard}
            // An empty field takes no direction from its placeholder.
            dir={!text && language === 'ar' ? 'rtl' : undefined}
            lang={language}
            value={text}
            error={form.errors[`texts.${name}.${language}`]}
            onChange={({ currentTarget }) =>
              form.setFieldValue('texts', rewritten(texts, name, language, currentTarget.value))
            }
            maxLength={1000}
            autosize
          />
        );
      })}
    </SettingsForm>
  );
}
