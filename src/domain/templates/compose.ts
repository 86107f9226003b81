import type { Template } from '../../contract/message.ts';
import { fillTemplate, type OfferedTemplate, templateValues } from '../../contract/template.ts';
import { Refusal } from '../../platform/errors.ts';
import type { TemplateList } from './templates.ts';

const MAX_BODY_LENGTH = 1024;

export const offered = ({ templates }: TemplateList): OfferedTemplate[] =>
  templates.filter(({ status, sendable }) => status === 'APPROVED' && sendable);

/** Checks a template as Meta will, and gives it as it is sent, with the text that the person will read. */
export function composeTemplate(list: TemplateList, { name, language, parameters }: Template) {
  const found = offered(list).find((each) => each.name === name && each.language === language);
  if (!found) {
    throw new Refusal(list.problem ?? `There is no approved template "${name}" in the language "${language}".`);
  }

  const given = Array.isArray(parameters) ? parameters : found.parameters.map((key) => parameters[key]);
  // Meta refuses a line break or a run of spaces in a value.
  const values = given.map((value) => (typeof value === 'string' ? value.replace(/\s+/g, ' ').trim() : ''));
  const missing = found.parameters.find((_, index) => !values[index]);
  if (missing) throw new Refusal(`The template needs a value for {{${missing}}}.`);
  if (values.length > found.parameters.length) throw new Refusal('There are more values than the template takes.');

  const text = fillTemplate(found, values);
  if (text.length > MAX_BODY_LENGTH) {
    throw new Refusal(`Filled in, a template can have ${MAX_BODY_LENGTH} characters, and this has ${text.length}.`);
  }
  return { text, template: { name, language, parameters: templateValues(found, values) } };
}
