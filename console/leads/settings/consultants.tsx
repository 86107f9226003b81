import { Badge, Button, Menu, TextInput } from '@mantine/core';
import { IconUsers } from '@tabler/icons-react';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { consultantsApi, crmApi, type ListedConsultant } from '../../../src/contract/api/lead-settings.ts';
import { useAction, useApi } from '../../api/hooks.ts';
import { languageName } from '../../parts/languages.ts';
import { Page, Section } from '../../parts/page.tsx';
import { Empty, Loaded } from '../../parts/states.tsx';
import { counted, isolated } from '../../parts/words.ts';
import { SETTINGS_WIDTH } from '../../settings/parts/connections.tsx';
import { HINT_BELOW, SettingsForm, useSave, useSettingsForm } from '../../settings/parts/form.tsx';
import { ConsultantForm, ImportUsers } from './consultant-forms.tsx';
import { Row, Rows } from './rows.tsx';

const from = '/w/$slug/settings/consultants';

export function Consultants() {
  const address = useSearch({ from });
  const navigate = useNavigate({ from });
  const show = (search: typeof address = {}) => navigate({ search, resetScroll: false });
  const hasCrm = (useApi(crmApi.get).data?.settings.kind ?? 'none') !== 'none';
  const actions = (
    <>
      {hasCrm && (
        <Button variant="default" onClick={() => show({ import: true })}>
          Import from the CRM
        </Button>
      )}
      <Button onClick={() => show({ add: true })}>Add</Button>
    </>
  );
  return (
    <Page
      title="Consultants"
      description="New leads go to them by service and language, in turn. A returning lead keeps its consultant."
      width={SETTINGS_WIDTH}
      actions={actions}
    >
      <Loaded query={useApi(consultantsApi.list)}>
        {({ consultants, recruiter }) => {
          const edited = consultants.find(({ key }) => key === address.edit);
          return (
            <>
              {consultants.length === 0 ? (
                <Empty icon={IconUsers} title="No consultants yet">
                  Add the people who take leads, and the agent can say who will be in touch.
                </Empty>
              ) : (
                <Rows>
                  {consultants.map((each) => (
                    <ConsultantRow
                      key={each.key}
                      consultant={each}
                      hasCrm={hasCrm}
                      onEdit={() => show({ edit: each.key })}
                    />
                  ))}
                </Rows>
              )}
              <Recruiter saved={recruiter} />
              {(address.add || edited) && <ConsultantForm saved={edited} hasCrm={hasCrm} onClose={() => show()} />}
              {address.import && <ImportUsers consultants={consultants} onClose={() => show()} />}
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}

function ConsultantRow({
  consultant,
  hasCrm,
  onEdit,
}: {
  consultant: ListedConsultant;
  hasCrm: boolean;
  onEdit(): void;
}) {
  const { key, name, languages, services, away, crmUser, leads } = consultant;
  const change = useAction(consultantsApi.change);
  const remove = useAction(consultantsApi.remove, { done: 'Removed' });
  const params = { key };
  return (
    <Row
      name={name}
      badges={
        <>
          {consultant.default && <Badge>Default</Badge>}
          {away && <Badge color="gray">Away</Badge>}
          {hasCrm && !crmUser && <Badge color="yellow">No CRM user</Badge>}
        </>
      }
      about={
        <>
          {services.map(isolated).join(', ') || 'Any service'} ·{' '}
          {languages.map(languageName).join(', ') || 'Any language'} · {counted(leads, 'lead')}
        </>
      }
      onEdit={onEdit}
      actions={
        <Menu.Item onClick={() => change.mutate({ params, body: { away: !away } })}>
          Mark as {away ? 'active' : 'away'}
        </Menu.Item>
      }
      removal={{
        consequence:
          'Each of their leads goes to someone else when it is next graded. To stop only new leads, mark them as away.',
        isPending: remove.isPending,
        confirm: () => remove.mutate({ params }),
      }}
    />
  );
}

function Recruiter({ saved }: { saved: string | null }) {
  const form = useSettingsForm({ email: saved ?? '' });
  const save = useSave(consultantsApi.setRecruiter, form);
  return (
    <Section title="Recruiter" description="Job seekers are not leads. Each application raises an alert.">
      <SettingsForm
        action={save}
        isDirty={form.isDirty()}
        onSave={() => save.mutate({ body: { email: form.values.email || null } })}
      >
        <TextInput
          label="Also email applications to"
          type="email"
          description="They go through the mail server that is set up under Alerts."
          {...HINT_BELOW}
          {...form.getInputProps('email')}
        />
      </SettingsForm>
    </Section>
  );
}
