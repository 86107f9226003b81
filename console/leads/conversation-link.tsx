import { IconMessage } from '@tabler/icons-react';
import { useWorkspace } from '../frame/workspace.ts';
import { ButtonLink } from '../parts/links.tsx';

export function ConversationLink({ id }: { id: string | null }) {
  const { slug } = useWorkspace();
  if (!id) return null;
  return (
    <ButtonLink
      to="/w/$slug/inbox/$id"
      params={{ slug, id }}
      variant="default"
      size="xs"
      leftSection={<IconMessage size={14} />}
    >
      Open conversation
    </ButtonLink>
  );
}
