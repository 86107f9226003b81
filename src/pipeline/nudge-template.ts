import type { Part } from '../contract/message.ts';
import { raiseAlert } from '../domain/alerts/alerts.ts';
import { templatesOf } from '../domain/templates/templates.ts';
import type { Platform } from '../platform/platform.ts';
import type { LiveChannel, Setup } from './setup.ts';

/** The approved template for a nudge in this language. With none, the operator is told. */
export async function nudgeTemplate(
  platform: Platform,
  { workspace }: Setup,
  channel: LiveChannel,
  language: string,
): Promise<Part | undefined> {
  const wanted = workspace.followUps.templates[language];
  const templates = wanted ? (await templatesOf(platform, channel)).templates : [];
  const found = templates.find(({ name, language }) => name === wanted?.name && language === wanted?.language);
  if (wanted && found?.status === 'APPROVED' && found.sendable && found.parameters.length === 0) {
    return { kind: 'template', text: found.body, template: { ...wanted, parameters: [] } };
  }
  const cause = wanted
    ? `"${wanted.name}" (${wanted.language}) is not an approved template without variables`
    : `no template is set for "${language}"`;
  const text = `A quiet lead got no follow-up: the 24-hour window has closed, and ${cause}.`;
  await platform.db.inWorkspace(workspace.id, (tx) => raiseAlert(tx, { kind: 'follow-up', subject: language, text }));
  return undefined;
}
