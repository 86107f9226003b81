import { IconBrandSlack, IconBrandWhatsapp, type TablerIcon } from '@tabler/icons-react';
import type { Channel } from '../../../src/contract/api/settings.ts';
import { type Status, SWITCHED_OFF } from '../parts/connections.tsx';

export const KINDS: Record<Channel['kind'], { label: string; icon: TablerIcon; runBy: string }> = {
  whatsapp: { label: 'WhatsApp', icon: IconBrandWhatsapp, runBy: 'Meta' },
  slack: { label: 'Slack', icon: IconBrandSlack, runBy: 'Slack' },
};

export const STATUSES: Record<Channel['state'], Status> = {
  connected: { label: 'Connected', color: 'green' },
  'not-connected': { label: 'Not connected', color: 'yellow' },
  paused: { label: 'Paused', color: 'red' },
  off: SWITCHED_OFF,
};

export interface AgentChoice {
  key: string;
  name: string;
}

export const agentOptions = (agents: AgentChoice[]) => agents.map(({ key, name }) => ({ value: key, label: name }));

export function aboutChannel({ kind, agent }: Channel, agents: AgentChoice[]): string {
  return `${KINDS[kind].label} · Answered by ${agents.find(({ key }) => key === agent)?.name ?? 'no agent'}`;
}
