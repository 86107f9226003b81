import { Button, Select, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconBrandWhatsapp } from '@tabler/icons-react';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { type Channel, channelsApi } from '../../../src/contract/api/settings.ts';
import { useAction, useApi } from '../../api/hooks.ts';
import { useWorkspace } from '../../frame/workspace.ts';
import { FormDialog } from '../../parts/form-dialog.tsx';
import { Page } from '../../parts/page.tsx';
import { Empty, Loaded } from '../../parts/states.tsx';
import { ConnectionList, SETTINGS_WIDTH } from '../parts/connections.tsx';
import { freeKey, HINT_BELOW } from '../parts/form.tsx';
import { type AgentChoice, aboutChannel, agentOptions, KINDS, STATUSES } from './describe.ts';

export function Channels() {
  const list = useApi(channelsApi.list);
  const { add } = useSearch({ from: '/w/$slug/settings/channels' });
  const navigate = useNavigate({ from: '/w/$slug/settings/channels' });
  return (
    <Page
      title="Channels"
      description="Where people reach your agents."
      width={SETTINGS_WIDTH}
      actions={<Button onClick={() => navigate({ search: { add: true } })}>Add a channel</Button>}
    >
      <Loaded query={list}>
        {({ channels, agents }) =>
          channels.length === 0 ? (
            <Empty icon={IconBrandWhatsapp} title="No channel yet">
              Add your WhatsApp number or a Slack app, and Foyer leads you through connecting it.
            </Empty>
          ) : (
            <ConnectionList
              list="channels"
              rows={channels.map((channel) => ({
                key: channel.key,
                icon: KINDS[channel.kind].icon,
                about: aboutChannel(channel, agents),
                status: STATUSES[channel.state],
              }))}
            />
          )
        }
      </Loaded>
      {add && list.data && <AddChannel {...list.data} onClose={() => navigate({ search: {} })} />}
    </Page>
  );
}

function AddChannel({ channels, agents, onClose }: { channels: Channel[]; agents: AgentChoice[]; onClose(): void }) {
  const { slug } = useWorkspace();
  const navigate = useNavigate();
  const form = useForm({
    initialValues: { kind: 'whatsapp' as Channel['kind'], key: '', agent: agents[0]?.key ?? '' },
  });
  const add = useAction(channelsApi.add, {
    form,
    quiet: true,
    onSuccess: ({ key }) => navigate({ to: '/w/$slug/settings/channels/$key', params: { slug, key }, replace: true }),
  });
  const suggested = freeKey(form.values.kind, channels);
  const submit = form.onSubmit((values) => add.mutate({ body: { ...values, key: values.key || suggested } }));
  const kinds = Object.entries(KINDS).map(([value, { label }]) => ({ value, label }));
  return (
    <FormDialog title="Add a channel" submit="Continue" action={add} onSubmit={submit} onClose={onClose}>
      <Select label="Kind" data={kinds} allowDeselect={false} {...form.getInputProps('kind')} />
      <Select label="Answered by" data={agentOptions(agents)} allowDeselect={false} {...form.getInputProps('agent')} />
      <TextInput
        label="Name"
        description="Only your team sees it."
        placeholder={suggested}
        {...HINT_BELOW}
        {...form.getInputProps('key')}
      />
    </FormDialog>
  );
}
