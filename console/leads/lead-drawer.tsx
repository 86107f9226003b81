import { Alert, Button, Divider, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import { type LeadDetails, leadsApi } from '../../src/contract/api/leads.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { languageName } from '../parts/languages.ts';
import { spacedPhone } from '../parts/phone.ts';
import { SideDialog } from '../parts/side-dialog.tsx';
import { Loaded } from '../parts/states.tsx';
import { Time } from '../parts/time.tsx';
import { ConversationLink } from './conversation-link.tsx';
import { Grade } from './grade.tsx';
import { History } from './history.tsx';
import classes from './leads.module.css';
import { nameOf, SYNC_LABELS } from './names.ts';

interface Setting {
  consultants: { id: string; name: string }[];
  hasCrm: boolean;
}

export function LeadDrawer({ id, onClose, ...setting }: Setting & { id: string; onClose(): void }) {
  const details = useApi(leadsApi.get, { params: { id } }, { about: id });
  return (
    <SideDialog
      size={520}
      title={details.data ? nameOf(details.data) : 'Lead'}
      overlayProps={{ backgroundOpacity: 0.25 }}
      onClose={onClose}
    >
      <Loaded query={details}>
        {(lead) => (
          <Stack>
            <Group justify="space-between">
              <Grade temperature={lead.temperature} />
              <ConversationLink id={lead.conversationId} />
            </Group>
            {setting.hasCrm && <SyncTrouble {...lead} />}
            <Facts lead={lead} {...setting} />
            <Divider />
            <History notes={lead.notes} />
          </Stack>
        )}
      </Loaded>
    </SideDialog>
  );
}

function SyncTrouble({ id, sync, crmFailure, nextTryAt }: LeadDetails) {
  const send = useAction(leadsApi.sync);
  if (sync !== 'failed' && sync !== 'unsent') return null;
  return (
    <Alert color={crmFailure ? 'red' : 'gray'} title="This has not reached the CRM" role="status">
      <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
        {crmFailure ?? 'It was filed or changed while no CRM was connected.'}
      </Text>
      <Group gap="xs" mt="xs">
        <Button size="xs" variant="default" loading={send.isPending} onClick={() => send.mutate({ params: { id } })}>
          {crmFailure ? 'Try again now' : 'Send now'}
        </Button>
        {nextTryAt && (
          <Text size="xs">
            Foyer tries again at <Time at={nextTryAt} as="clock" />.
          </Text>
        )}
      </Group>
    </Alert>
  );
}

function Facts({ lead, consultants, hasCrm }: Setting & { lead: LeadDetails }) {
  const { phone, whatsAppPhone, referral, nudgedAt, sync } = lead;
  const mayAssign = useWorkspace().can('admin') && !hasCrm && consultants.length > 0;
  const facts: Record<string, ReactNode> = {
    WhatsApp: whatsAppPhone ? spacedPhone(whatsAppPhone) : 'Number hidden',
    Phone: phone && phone !== whatsAppPhone && spacedPhone(phone),
    Email: lead.email,
    Service: lead.service,
    Budget: lead.budget,
    Timeline: lead.timeline,
    Language: languageName(lead.language),
    Consultant: mayAssign ? <Assign lead={lead} consultants={consultants} /> : (lead.consultant?.name ?? 'Nobody'),
    Advert: referral?.headline ?? referral?.url,
    Filed: <Time at={lead.createdAt} as="full" />,
    'Followed up': nudgedAt && <Time at={nudgedAt} as="full" />,
    CRM: hasCrm && SYNC_LABELS[sync],
  };
  return (
    <dl className={classes.facts}>
      {Object.entries(facts).map(
        ([label, value]) =>
          value && (
            <Fragment key={label}>
              <dt>{label}</dt>
              <dd>{typeof value === 'string' ? <bdi>{value}</bdi> : value}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}

function Assign({ lead: { id, consultant }, consultants }: Pick<Setting, 'consultants'> & { lead: LeadDetails }) {
  const assign = useAction(leadsApi.assign, { done: 'Assigned' });
  const options = consultants.map(({ id: value, name: label }) => ({ value, label }));
  return (
    <NativeSelect
      size="xs"
      maw={220}
      aria-label="Consultant"
      data={consultant ? options : [{ value: '', label: 'Nobody' }, ...options]}
      value={consultant?.id ?? ''}
      onChange={(event) => assign.mutate({ params: { id }, body: { consultantId: event.currentTarget.value } })}
    />
  );
}
