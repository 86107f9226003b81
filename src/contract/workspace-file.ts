import { z } from 'zod';
import { AgentConfig, AgentSettings, BUILT_IN_TOOLS } from './agent.ts';
import { Key, Phone, Secret } from './basics.ts';
import { SlackSettings, WhatsAppSettings } from './channel.ts';
import { MAX_SCENARIOS, Scenario } from './evals.ts';
import { FileDocument, MAX_DOCUMENTS } from './knowledge.ts';
import { LeadSections } from './lead.ts';
import { MAX_MATTERS, MatterSettings } from './matter.ts';
import { ModelSettings } from './model.ts';
import { ToolSettings } from './tool.ts';
import { MAX_MEMBERS, MemberSettings, WorkspaceSettings } from './workspace.ts';

const Member = MemberSettings.extend({
  phone: Phone.optional(),
  apiKey: Secret.refine((key) => key === '' || key.length >= 24, 'Use a random key of at least 24 characters.'),
});

const Channel = z.discriminatedUnion('kind', [
  WhatsAppSettings.extend({ agent: Key.optional() }),
  SlackSettings.extend({ agent: Key.optional() }),
]);

const Sections = z.strictObject({
  slug: Key,
  ...WorkspaceSettings.shape,
  members: z.array(Member).max(MAX_MEMBERS).default([]),
  models: z.record(Key, ModelSettings).default({}),
  tools: z.record(Key, ToolSettings).default({}),
  agents: z
    .record(Key, z.strictObject({ ...AgentConfig.shape, ...AgentSettings.shape }).prefault({}))
    .refine((agents) => Object.keys(agents).length > 0, 'Add at least one agent.'),
  channels: z.record(Key, Channel).default({}),
  matters: z.array(MatterSettings).max(MAX_MATTERS).default([]),
  knowledge: z.array(FileDocument).max(MAX_DOCUMENTS).default([]),
  scenarios: z
    .record(Key, z.array(Scenario).max(MAX_SCENARIOS))
    .default({})
    .describe("Each agent's list of [scenarios](evals.md). Default: those in the folder `evals` beside the file."),
  ...LeadSections.shape,
});

export const WorkspaceFile = Sections.superRefine(checkReferences);
export type WorkspaceFile = z.infer<typeof Sections>;

const DocumentOrPath = FileDocument.partial({ text: true })
  .extend({ file: z.string().min(1).optional() })
  .refine(({ text, file }) => (text === undefined) !== (file === undefined), 'Give either its `text` or a `file`.');

const SectionsWithPaths = Sections.extend({ knowledge: z.array(DocumentOrPath).max(MAX_DOCUMENTS).default([]) });

/** As the command line reads it: a document may name a file, which content sent to the API must not be able to. */
export const WorkspaceFileWithPaths = SectionsWithPaths.superRefine(checkReferences);

function checkReferences(file: z.infer<typeof SectionsWithPaths>, context: z.RefinementCtx): void {
  const fault = (path: PropertyKey[], message: string) => context.addIssue({ code: 'custom', path, message });
  const refer = (path: string[], key: string | undefined, section: 'models' | 'agents') => {
    const keys = Object.keys(file[section]);
    if (key === undefined || keys.includes(key)) return;
    fault(path, `There is no "${key}" under ${section}. Add it${keys.length ? `, or use ${keys.join(' or ')}` : ''}.`);
  };

  const referToMember = (path: PropertyKey[], email: string | undefined) => {
    if (email && !file.members.some((member) => member.email === email)) {
      fault(path, `${email} is not under members. Add them there.`);
    }
  };

  const keepApart = (path: string[], entries: { key: string }[], noun: string) => {
    const taken = new Set<string>();
    for (const [index, { key }] of entries.entries()) {
      if (taken.has(key)) fault([...path, index, 'key'], `Another ${noun} has this key. Give each its own.`);
      taken.add(key);
    }
  };

  const tools = [...BUILT_IN_TOOLS, ...Object.keys(file.tools)];
  for (const [key, agent] of Object.entries(file.agents)) {
    refer(['agents', key, 'model'], agent.model, 'models');
    for (const [index, tool] of agent.tools.entries()) {
      if (tools.includes(tool)) continue;
      fault(
        ['agents', key, 'tools', index],
        `There is no tool "${tool}". Add it under tools, or use ${tools.join(' or ')}.`,
      );
    }
    referToMember(['agents', key, 'escalation', 'assignee'], agent.escalation.assignee);
    for (const [index, email] of agent.members?.entries() ?? []) {
      referToMember(['agents', key, 'members', index], email);
    }
  }
  for (const [agent, scenarios] of Object.entries(file.scenarios)) {
    refer(['scenarios', agent], agent, 'agents');
    keepApart(['scenarios', agent], scenarios, 'scenario');
  }
  keepApart(['matters'], file.matters, 'matter');
  for (const [index, { members }] of file.matters.entries()) {
    for (const [position, email] of members.entries()) referToMember(['matters', index, 'members', position], email);
  }
  for (const [key, model] of Object.entries(file.models)) refer(['models', key, 'fallback'], model.fallback, 'models');
  for (const use of ['embeddings', 'transcription'] as const) {
    const key = file[use];
    refer([use], key, 'models');
    if (key && Object.hasOwn(file.models, key) && file.models[key]?.api !== 'openai') {
      fault([use], `Name a connection with api: openai. The API of "${key}" has no ${use}.`);
    }
  }
  keepApart(['knowledge'], file.knowledge, 'document');
  for (const [index, { matter }] of file.knowledge.entries()) {
    if (matter && !file.matters.some((each) => each.key === matter)) {
      fault(['knowledge', index, 'matter'], `There is no "${matter}" under matters. Add it there.`);
    }
  }
  for (const [key, channel] of Object.entries(file.channels)) {
    refer(['channels', key, 'agent'], channel.agent, 'agents');
    if (!channel.agent && Object.keys(file.agents).length > 1) {
      fault(['channels', key], 'Say which `agent` answers it.');
    }
  }
  for (const field of ['email', 'phone', 'apiKey'] as const) {
    for (const [index, { [field]: value }] of file.members.entries()) {
      const first = file.members.findIndex((member) => member[field] === value);
      if (value && first < index) {
        fault(['members', index, field], `Another member has this ${field}. Give each their own.`);
      }
    }
  }
}
