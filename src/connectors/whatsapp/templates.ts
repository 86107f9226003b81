import type { WhatsAppSettings } from '../../contract/channel.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Outbound } from '../../platform/outbound.ts';
import { type Fields, fields, list, string } from '../fields.ts';
import { graphApi } from './graph.ts';

export interface ListedTemplate {
  name: string;
  language: string;
  /** Meta's own word. Only an APPROVED template goes out. */
  status: string;
  category: string;
  body: string;
  /** The body's variables, in the order in which their values are sent. */
  parameters: string[];
  named: boolean;
  /** The body's values are all that it needs, whatever its status. */
  sendable: boolean;
}

/** An account holds at most 6,000 templates, and Meta's smallest pages hold 25. */
const MAX_PAGES = 240;
const QUERY = { fields: 'name,language,status,category,parameter_format,components', limit: '200' };
const VARIABLE = /\{\{\s*(\w+)\s*\}\}/g;

/** All of the account's templates. Throws rather than give some of them, which would pass for the rest being deleted. */
export async function listTemplates(settings: WhatsAppSettings, outbound: Outbound): Promise<ListedTemplate[]> {
  const { businessAccountId } = settings;
  if (!businessAccountId) throw new Refusal("The channel has no business account ID. Copy it from Meta's site.");
  const graph = graphApi(settings, outbound);
  const templates: ListedTemplate[] = [];
  let cursor = {};
  for (let page = 0; page < MAX_PAGES; page++) {
    const { body, failure } = await graph.get(`${businessAccountId}/message_templates`, { ...QUERY, ...cursor });
    if (failure) throw new Refusal(`The templates could not be read. ${failure.reason}`);
    templates.push(...list(body.data).flatMap(readTemplate));
    const { next, cursors } = fields(body.paging);
    if (!next) return templates;
    cursor = { after: string(fields(cursors).after) ?? '' };
  }
  throw new Refusal(`The templates could not be read. Meta's list did not end after ${MAX_PAGES} pages.`);
}

function readTemplate(template: Fields): ListedTemplate[] {
  const [name, language] = [string(template.name), string(template.language)];
  if (!name || !language) return [];
  const components = list(template.components);
  const body = string(components.find(({ type }) => type === 'BODY')?.text) ?? '';
  const variables = variablesIn(body);
  const named = template.parameter_format === 'NAMED';
  return [
    {
      name,
      language,
      status: string(template.status) ?? '',
      category: string(template.category) ?? '',
      body,
      parameters: named ? variables : variables.toSorted((one, other) => Number(one) - Number(other)),
      named,
      // A one-time code goes in its button as well as in its body.
      sendable: template.category !== 'AUTHENTICATION' && components.every(takesOnlyBodyValues),
    },
  ];
}

function variablesIn(text: unknown): string[] {
  return [...new Set([...(string(text) ?? '').matchAll(VARIABLE)].map(([, name = '']) => name))];
}

function takesOnlyBodyValues({ type, format, text, buttons }: Fields): boolean {
  if (type === 'HEADER') return format === 'TEXT' && variablesIn(text).length === 0;
  if (type === 'BUTTONS') return list(buttons).every(isFixedButton);
  return type === 'BODY' || type === 'FOOTER';
}

function isFixedButton({ type, url }: Fields): boolean {
  if (type === 'URL') return variablesIn(url).length === 0;
  return type === 'QUICK_REPLY' || type === 'PHONE_NUMBER' || type === 'VOICE_CALL';
}
