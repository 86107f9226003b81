import { Button, Menu } from '@mantine/core';
import { useFileDialog } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import { IconChevronDown } from '@tabler/icons-react';
import { scenariosApi } from '../../src/contract/api/evals.ts';
import { useAgent } from '../agents/agent.ts';
import { nameOf } from '../agents/names.ts';
import { useAction } from '../api/hooks.ts';
import { counted } from '../parts/words.ts';

async function read(file: File): Promise<{ name: string; text: string }> {
  const bytes = await file.arrayBuffer();
  try {
    return { name: file.name, text: new TextDecoder('utf-8', { fatal: true }).decode(bytes) };
  } catch {
    throw new Error(`${file.name} is not UTF-8 text. Save it again with the encoding UTF-8.`);
  }
}

export function Import({ starters }: { starters: string[] }) {
  const { params } = useAgent();
  const action = useAction(scenariosApi.import, {
    onSuccess({ added, leftOut }) {
      const others = leftOut > 0 ? ` Left out ${leftOut} whose key is taken, or whose matter you are not in.` : '';
      notifications.show({ message: `Added ${counted(added, 'scenario')}.${others}` });
    },
  });
  const picker = useFileDialog({
    accept: '.yaml,.yml',
    resetOnOpen: true,
    async onChange(picked) {
      try {
        const files = await Promise.all([...(picked ?? [])].map(read));
        if (files.length > 0) action.mutate({ params, body: { files } });
      } catch (error) {
        notifications.show({ color: 'red', message: (error as Error).message, autoClose: 10_000 });
      }
    },
  });
  return (
    <Menu position="bottom-start" width={200}>
      <Menu.Target>
        <Button variant="default" size="xs" rightSection={<IconChevronDown size={14} />} loading={action.isPending}>
          Import
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={picker.open}>YAML files…</Menu.Item>
        <Menu.Label>A starter's suite</Menu.Label>
        {starters.map((starter) => (
          <Menu.Item key={starter} onClick={() => action.mutate({ params, body: { starter } })}>
            {nameOf(starter)}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
