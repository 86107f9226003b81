import { Select, Textarea } from '@mantine/core';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { settingsApi } from '../../../src/contract/api/settings.ts';
import { DEFAULT_TEXTS, fixedText, languagesOf, type TextName, type Texts } from '../../../src/contract/texts.ts';
import { useAction } from '../../api/hooks.ts';
import { rewritten, textName } from '../../parts/fixed-texts.ts';
import { languageOptions } from '../../parts/languages.ts';
import { SettingsForm, useSettingsForm } from '../parts/form.tsx';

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
            label={textName(name)}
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
