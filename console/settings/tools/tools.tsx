import { Button, Select, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconPlug, IconServer } from '@tabler/icons-react';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { toolsApi } from '../../../src/contract/api/tools.ts';
import { URL_ARGUMENT } from '../../../src/contract/tool.ts';
import { useAction, useApi } from '../../api/hooks.ts';
import { useWorkspace } from '../../frame/workspace.ts';
import { FormDialog } from '../../parts/form-dialog.tsx';
import { Page } from '../../parts/page.tsx';
import { Empty, Loaded } from '../../parts/states.tsx';
import { ConnectionList, SETTINGS_WIDTH } from '../parts/connections.tsx';
import { HINT_BELOW } from '../parts/form.tsx';
import { ADDRESS_HINT, aboutTool, KINDS, statusOfTool } from './describe.ts';

export function Tools() {
  const tools = useApi(toolsApi.list);
  const { add } = useSearch({ from: '/w/$slug/settings/tools' });
  const navigate = useNavigate({ from: '/w/$slug/settings/tools' });
  const empty = (
    <Empty icon={IconPlug} title="No tool yet">
      A tool lets an agent look up an order or a listing in your own system, or act there once the person agrees.
    </Empty>
  );
  return (
    <Page
      title="Tools"
      description="Your own systems, for agents to call. Each agent is given its tools on its own page."
      width={SETTINGS_WIDTH}
      actions={<Button onClick={() => navigate({ search: { add: true } })}>Add a tool</Button>}
    >
      <Loaded query={tools} empty={empty}>
        {(items) => (
          <ConnectionList
            list="tools"
            rows={items.map((tool) => ({
              key: tool.key,
              icon: tool.settings.kind === 'mcp' ? IconServer : IconPlug,
              about: aboutTool(tool),
              status: statusOfTool(tool),
            }))}
          />
        )}
      </Loaded>
      {add && <AddTool onClose={() => navigate({ search: {} })} />}
    </Page>
  );
}

/** Each {argument} of the address, as text that the model must give. */
function inputOf(url: string) {
  const required = [...new Set([...url.matchAll(URL_ARGUMENT)].map(([, name]) => name))];
  return {
    type: 'object',
    properties: Object.fromEntries(required.map((name) => [name, { type: 'string' }])),
    required,
  };
}

function AddTool({ onClose }: { onClose(): void }) {
  const { slug } = useWorkspace();
  const navigate = useNavigate();
  const form = useForm({ initialValues: { kind: 'http' as keyof typeof KINDS, key: '', url: '', description: '' } });
  const add = useAction(toolsApi.add, {
    form,
    quiet: true,
    onSuccess: ({ key }) => navigate({ to: '/w/$slug/settings/tools/$key', params: { slug, key }, replace: true }),
  });
  const isHttp = form.values.kind === 'http';
  const submit = form.onSubmit(({ description, ...values }) =>
    add.mutate({ body: isHttp ? { ...values, description, input: inputOf(values.url) } : values }),
  );
  const kinds = Object.entries(KINDS).map(([value, label]) => ({ value, label }));
  return (
    <FormDialog title="Add a tool" submit="Continue" action={add} onSubmit={submit} onClose={onClose}>
      <Select label="Kind" data={kinds} allowDeselect={false} {...form.getInputProps('kind')} />
      <TextInput label="Name" placeholder={isHttp ? 'order_status' : 'shop'} {...form.getInputProps('key')} />
      <TextInput
        label="Address"
        placeholder="https://"
        description={isHttp && ADDRESS_HINT}
        {...HINT_BELOW}
        {...form.getInputProps('url')}
      />
      {isHttp && (
        <Textarea
          label="What it does"
          description="The model reads this to decide when to call it."
          autosize
          minRows={2}
          {...HINT_BELOW}
          {...form.getInputProps('description')}
        />
      )}
    </FormDialog>
  );
}
