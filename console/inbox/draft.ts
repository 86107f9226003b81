import { useSessionStorage } from '@mantine/hooks';
import { useWorkspace } from '../frame/workspace.ts';

/** What is typed outlasts a look at another conversation, or a reload. A note and a reply never share their text. */
export function useDraft(conversationId: string, kind: 'reply' | 'note') {
  const { memberId } = useWorkspace();
  const key = `draft ${memberId} ${conversationId} ${kind}`;
  return useSessionStorage({ key, defaultValue: '', getInitialValueInEffect: false });
}
