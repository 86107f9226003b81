import type { AuditEntry } from '../../../src/contract/api/settings.ts';
import { capitalised } from '../../parts/words.ts';
import { nameOfField } from '../parts/words.ts';

/** Those that "verb the noun subject" would put badly. `%` stands for the subject. */
const SENTENCES: Record<string, string> = {
  'workspace.changed': 'Changed the general settings',
  'workspace.exported': 'Exported the workspace',
  'member.joined': 'Joined the workspace',
  'member.invited': 'Invited %',
  'api-key.added': 'Added an API key for %',
  'api-key.revoked': 'Revoked an API key of %',
  'link.added': 'Linked a chat account to %',
  'link.revoked': 'Unlinked a chat account of %',
  'matter.granted': 'Gave access to the matter %',
  'matter.revoked': 'Took away access to the matter %',
  'agent.drafted': 'Edited the draft of %',
  'agent.draft-discarded': 'Discarded the draft of %',
  'agent.evaluated': 'Ran the evals of %',
  'agent.gate-overridden': 'Overrode the gate of %',
  'agent.grade-confirmed': 'Confirmed the grade in the live test of %',
  'scenario.imported': 'Imported scenarios for %',
  'crm.changed': 'Changed the CRM connection',
  'recruiter.changed': 'Had applications sent to %',
  'documents.applied': 'Updated knowledge from the workspace file',
  'document.unverified': 'Marked the document % as not verified',
  'alert-destination.changed': 'Set up alerts by %',
  'alert-destination.removed': 'Stopped alerts by %',
  'message-rates.changed': "Changed the rates for Meta's messages",
  'handoff.started': 'Handed a conversation to people',
  'handoff.assigned': 'Assigned a conversation',
  'handoff.ended': 'Handed a conversation back to the agent',
  'conversation.resolved': 'Resolved a conversation',
  'tool.answered': 'Had an answer from the tool %',
  'person.exported': "Exported a person's data",
  'person.erased': 'Erased a person',
  'message.retried': 'Sent a failed message again',
};

/** The words before and after the subject. With no `after`, the subject is not named. */
export function sentenceOf({ action }: AuditEntry): [before: string, after?: string] {
  const [noun, verb] = action.replaceAll('-', ' ').split('.');
  return (SENTENCES[action] ?? capitalised(`${verb} the ${noun} %`)).split('%') as [string, string?];
}

export function detailOf({ action, detail }: AuditEntry): string {
  const facts = Object.entries(detail).flatMap(([name, value]) => {
    if (name === 'fields' && Array.isArray(value)) {
      return action.endsWith('.added') ? [] : value.map(nameOfField).join(', ');
    }
    if (name === 'enabled') return value ? [] : 'switched off';
    if (typeof value === 'boolean') return value ? nameOfField(name) : [];
    if (value === null || name.endsWith('Id')) return [];
    return `${nameOfField(name)}: ${typeof value === 'object' ? JSON.stringify(value) : value}`;
  });
  return capitalised(facts.join(' · '));
}

export function conversationOf({ action, subject, detail }: AuditEntry): string | undefined {
  if (/^(handoff|conversation|message)\./.test(action)) return subject;
  return typeof detail.conversationId === 'string' ? detail.conversationId : undefined;
}
