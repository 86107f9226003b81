import { Radio, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import type { IssuedLink } from '../../src/contract/api/links.ts';
import { membersApi } from '../../src/contract/api/members.ts';
import { Role } from '../../src/contract/workspace.ts';
import { useAction } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { FormDialog, ShownOnce } from '../parts/form-dialog.tsx';
import { ROLES } from './roles.ts';

export function Invite({ onClose }: { onClose(): void }) {
  const { can } = useWorkspace();
  const form = useForm({ initialValues: { email: '', role: 'staff' as Role } });
  const invite = useAction(membersApi.invite, { form, quiet: true });
  if (invite.data) return <InvitationLink link={invite.data} email={form.values.email} onClose={onClose} />;
  const onSubmit = form.onSubmit((body) => invite.mutate({ body }));
  return (
    <FormDialog title="Invite a member" submit="Make link" action={invite} onSubmit={onSubmit} onClose={onClose}>
      <TextInput label="Email" type="email" data-autofocus {...form.getInputProps('email')} />
      <Radio.Group label="Role" {...form.getInputProps('role')}>
        <Stack gap="xs" mt={6}>
          {Role.options.filter(can).map((role) => (
            <Radio key={role} value={role} {...ROLES[role]} />
          ))}
        </Stack>
      </Radio.Group>
    </FormDialog>
  );
}

interface InvitationLinkProps {
  link: IssuedLink;
  email: string;
  onClose(): void;
  children?: ReactNode;
}

export function InvitationLink({ link, email, ...dialog }: InvitationLinkProps) {
  const description = `Foyer sends no email: pass it to ${email} yourself. It works once, within 7 days, for whoever opens it.`;
  return (
    <ShownOnce title="Their link is ready" label="Invitation link" value={link.url} {...{ description, ...dialog }} />
  );
}
