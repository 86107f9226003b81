import { z } from 'zod';
import { AgentConfig, AgentSettings, BUILT_IN_TOOLS } from './agent.ts';
import { Key, Phone, Secret } from './basics.ts';
import { WhatsAppSettings } from './channel.ts';
import { ModelSettings } from './model.ts';
import { MemberSettings, WorkspaceSettings } from './workspace.ts';

const Member = MemberSettings.extend({
  phone: Phone.optional(),
  apiKey: Secret.refine((key) => key === '' || key.length >= 24, 'Use a random key of at least 24 characters.'),
});

const Channel = z.discriminatedUnion('kind', [WhatsAppSettings.extend({ agent: Key.optional() })]);

const Sections = z.strictObject({
  slug: Key,
  ...WorkspaceSettings.shape,
  members: z.array(Member).max(1000).default([]),
  models: z.record(Key, ModelSettings).default({}),
  agents: z
    .record(Key, z.strictObject({ ...AgentConfig.shape, ...AgentSettings.shape }).prefault({}))
    .refine((agents) => Object.keys(agents).length > 0, 'Add at least one agent.'),
  channels: z.record(Key, Channel).default({}),
});

export const WorkspaceFile = Sections.superRefine(checkReferences);
export type WorkspaceFile = z.infer<typeof Sections>;

function checkReferences(file: WorkspaceFile, context: z.RefinementCtx): void {
  const fault = (path: PropertyKey[], message: string) => context.addIssue({ code: 'custom', path, message });
  const refer = (path: string[], key: string | undefined, section: 'models' | 'agents') => {
    const keys = Object.keys(file[section]);
    if (key === undefined || keys.includes(key)) return;
    fault(path, `There is no "${key}" under ${section}. Add it${keys.length ? `, or use ${keys.join(' or ')}` : ''}.`);
  };

  for (const [key, agent] of Object.entries(file.agents)) {
    refer(['agents', key, 'model'], agent.model, 'models');
    for (const [index, tool] of agent.tools.entries()) {
      if (BUILT_IN_TOOLS.includes(tool)) continue;
      fault(['agents', key, 'tools', index], `There is no tool "${tool}". Use ${BUILT_IN_TOOLS.join(' or ')}.`);
    }
  }
  for (const [key, model] of Object.entries(file.models)) refer(['models', key, 'fallback'], model.fallback, 'models');
  for (const [key, channel] of Object.entries(file.channels)) {
    refer(['channels', key, 'agent'], channel.agent, 'agents');
    if (!channel.agent && Object.keys(file.agents).length > 1)
      fault(['channels', key], 'Say which `agent` answers it.');
  }
  for (const field of ['email', 'phone', 'apiKey'] as const) {
    for (const [index, { [field]: value }] of file.members.entries()) {
      const first = file.members.findIndex((member) => member[field] === value);
      if (value && first < index)
        fault(['members', index, field], `Another member has this ${field}. Give each their own.`);
    }
  }
}
