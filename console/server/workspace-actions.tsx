import { Button, Menu, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useState } from 'react';
import { accountsApi } from '../../src/contract/api/accounts.ts';
import { serverApi, type WorkspaceSummary } from '../../src/contract/api/server.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { InvitationLink } from '../members/invite.tsx';
import { Confirm } from '../parts/confirm.tsx';
import { FormDialog } from '../parts/form-dialog.tsx';
import { RowMenu } from '../parts/row-menu.tsx';
import { NamingFields } from './naming.tsx';

interface DialogProps {
  workspace: WorkspaceSummary;
  onClose(): void;
}

const DIALOGS = { invite: InviteOwner, copy: Copy, suspend: Suspend, delete: Delete };

export function WorkspaceActions({ workspace }: { workspace: WorkspaceSummary }) {
  const [open, setOpen] = useState<keyof typeof DIALOGS>();
  const Open = open && DIALOGS[open];
  return (
    <>
      <RowMenu about={workspace.name}>
        <Menu.Item onClick={() => setOpen('invite')}>Join or invite an owner</Menu.Item>
        <Menu.Item onClick={() => setOpen('copy')}>Copy</Menu.Item>
        <Menu.Item onClick={() => setOpen('suspend')}>{workspace.suspended ? 'Resume' : 'Suspend'}</Menu.Item>
        <Menu.Divider />
        <Menu.Item c="var(--mantine-color-error)" onClick={() => setOpen('delete')}>
          Delete
        </Menu.Item>
      </RowMenu>
      {Open && <Open workspace={workspace} onClose={() => setOpen(undefined)} />}
    </>
  );
}

function InviteOwner({ workspace: { slug }, onClose }: DialogProps) {
  const { data: session } = useApi(accountsApi.session);
  const isMember = session?.workspaces.some((each) => each.slug === slug);
  const form = useForm({ initialValues: { email: isMember ? '' : (session?.account?.email ?? '') } });
  const invite = useAction(serverApi.inviteOwner, { form, quiet: true });
  if (invite.data) {
    return (
      <InvitationLink link={invite.data} email={form.values.email} onClose={onClose}>
        {!isMember && (
          <Button component="a" href={`/join${new URL(invite.data.url).hash}`}>
            Use it myself
          </Button>
        )}
      </InvitationLink>
    );
  }
  const onSubmit = form.onSubmit((body) => invite.mutate({ params: { slug }, body }));
  return (
    <FormDialog title="Join or invite an owner" submit="Make link" action={invite} {...{ onSubmit, onClose }}>
      <Text size="sm">
        Name a member from the workspace file, or someone new. The workspace's audit log records the link and who uses
        it.
      </Text>
      <TextInput label="Email" type="email" data-autofocus {...form.getInputProps('email')} />
    </FormDialog>
  );
}

function Copy({ workspace: { slug }, onClose }: DialogProps) {
  const form = useForm({ initialValues: { name: '', slug: '' } });
  const copy = useAction(serverApi.copy, { form, quiet: true, done: 'Workspace copied', onSuccess: onClose });
  const onSubmit = form.onSubmit((body) => copy.mutate({ params: { slug }, body }));
  return (
    <FormDialog title="Copy this workspace" submit="Copy" action={copy} {...{ onSubmit, onClose }}>
      <Text size="sm">
        The copy gets the settings, models, tools and customers' knowledge, and the agents with their scenarios, in
        canary. Secrets, channels, members and conversations stay behind.
      </Text>
      <NamingFields form={form} />
    </FormDialog>
  );
}

function Suspend({ workspace, onClose }: DialogProps) {
  // As it was on opening, so that the words do not turn round while the dialog closes.
  const [{ slug, name, suspended }] = useState(workspace);
  const change = useAction(serverApi.change, { onSuccess: onClose });
  const action = suspended ? 'Resume' : 'Suspend';
  return (
    <Confirm
      title={`${action} this workspace?`}
      action={action}
      danger={!suspended}
      loading={change.isPending}
      onConfirm={() => change.mutate({ params: { slug }, body: { suspended: !suspended } })}
      onClose={onClose}
    >
      The members of <bdi>{name}</bdi>{' '}
      {suspended
        ? 'get back in, and its agents answer new messages.'
        : "are locked out, and its agents fall silent. Customers' messages are still kept."}
    </Confirm>
  );
}

function Delete({ workspace: { slug, name }, onClose }: DialogProps) {
  const [typed, setTyped] = useState('');
  const remove = useAction(serverApi.delete, { done: 'Workspace deleted' });
  return (
    <Confirm
      title="Delete this workspace?"
      action="Delete"
      danger
      disabled={typed.trim() !== slug}
      loading={remove.isPending}
      onConfirm={() => remove.mutate({ params: { slug } })}
      onClose={onClose}
    >
      Every conversation, agent and setting of <bdi>{name}</bdi> is deleted, with its audit log. This cannot be undone.
      <TextInput
        mt="md"
        label={`Type ${slug} to confirm`}
        value={typed}
        onChange={(event) => setTyped(event.currentTarget.value)}
        data-autofocus
      />
    </Confirm>
  );
}
