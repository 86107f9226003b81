import { z } from 'zod';

const HTTP_STATUSES = {
  401: [0, 190],
  403: [10, 200, 368, 130497, 131005, 131031],
  404: [132001],
  500: [3, 131000, 131016, 131045, 131057],
  503: [2, 133004],
};

export class Refusal extends Error {
  status: number;
  body;

  constructor(code: number, details: string) {
    super(details);
    this.status = Number(Object.entries(HTTP_STATUSES).find(([, codes]) => codes.includes(code))?.[0] ?? 400);
    const error_data = { messaging_product: 'whatsapp', details };
    this.body = { message: `(#${code}) Refused`, type: 'OAuthException', code, error_data, fbtrace_id: 'A1' };
  }
}

export function refuseUnless(condition: unknown, code: number, details: string): asserts condition {
  if (!condition) throw new Refusal(code, details);
}

const MB = 1024 * 1024;
const MEDIA = {
  image: { types: /^image\/(jpeg|png)$/, maxBytes: 5 * MB },
  audio: { types: /^audio\/(aac|amr|mpeg|mp4|ogg)(;|$)/, maxBytes: 16 * MB },
  video: { types: /^video\/(mp4|3gpp)$/, maxBytes: 16 * MB },
  document: { types: /^(text\/plain|application\/(pdf|msword|vnd\.ms-|vnd\.openxmlformats-))/, maxBytes: 100 * MB },
  sticker: { types: /^image\/webp$/, maxBytes: 500 * 1024 },
};

const only = z.strictObject;
// Counted in UTF-16 units, the strictest reading of "characters" short of bytes.
const text = (max: number) =>
  z.string().refine((value) => value.trim() && value.length <= max && value.isWellFormed(), `1 to ${max} characters`);
const label = (max: number) => text(max).refine((value) => !/([*_~`]).+\1|\n/.test(value), 'Markdown is not allowed');
const id = (max: number) => text(max).refine((value) => value === value.trim(), 'No outer spaces');
const unique = (values: string[]) => new Set(values).size === values.length;

const frame = {
  header: only({ type: z.literal('text'), text: label(60) }).optional(),
  body: only({ text: text(1024) }),
  footer: only({ text: text(60) }).optional(),
};
const buttons = z
  .array(only({ type: z.literal('reply'), reply: only({ id: id(256), title: label(20) }) }))
  .min(1)
  .max(3)
  .refine(
    (all) => unique(all.map(({ reply }) => reply.id)) && unique(all.map(({ reply }) => reply.title)),
    'Duplicate',
  );
const row = only({ id: id(200), title: label(24), description: text(72).optional() });
const sections = z
  .array(only({ title: text(24), rows: z.array(row).min(1) }))
  .min(1)
  .refine((all) => all.flatMap(({ rows }) => rows).length <= 10, 'At most 10 rows')
  .refine((all) => unique(all.flatMap(({ rows }) => rows.map((one) => one.id))), 'Duplicate row ID');
const file = { id: z.string() };
const captioned = { ...file, caption: text(1024).optional() };
const parameter = only({ type: z.literal('text'), parameter_name: z.string().optional(), text: z.string() });

const CONTENT = {
  text: only({ body: text(4096), preview_url: z.boolean().optional() }),
  interactive: z.discriminatedUnion('type', [
    only({ type: z.literal('button'), ...frame, action: only({ buttons }) }),
    only({ type: z.literal('list'), ...frame, action: only({ button: text(20), sections }) }),
  ]),
  image: only(captioned),
  video: only(captioned),
  document: only({ ...captioned, filename: z.string().optional() }),
  audio: only({ ...file, voice: z.boolean().optional() }),
  sticker: only(file),
  template: only({
    name: z.string().regex(/^[a-z0-9_]{1,512}$/),
    language: only({ code: z.string() }),
    components: z.array(only({ type: z.literal('body'), parameters: z.array(parameter) })).optional(),
  }),
};

const Envelope = only({
  messaging_product: z.literal('whatsapp'),
  recipient_type: z.literal('individual').optional(),
  // Meta takes a number without its plus, but may then deliver to another country.
  to: z
    .string()
    .regex(/^\+[\d ()-]{5,}$/)
    .optional(),
  recipient: z
    .string()
    .regex(/^[A-Z]{2}\.(ENT\.)?[A-Za-z0-9]{1,128}$/)
    .optional(),
  type: z.string(),
  context: only({ message_id: z.string() }).optional(),
  biz_opaque_callback_data: text(512).optional(),
});

function conform(schema: z.ZodType, value: unknown, code: number) {
  const { error } = schema.safeParse(value);
  if (error) throw new Refusal(code, z.prettifyError(error));
}

export function checkMessage(body, { media, templates }) {
  refuseUnless(Object.hasOwn(CONTENT, body.type), 131051, 'Unsupported message type');
  const { [body.type]: content, ...envelope } = body;
  conform(Envelope, envelope, 100);
  refuseUnless(body.to || body.recipient, 131008, 'The parameter to is required');
  conform(CONTENT[body.type], content, body.type === 'interactive' ? 131009 : 100);
  if (body.type === 'template') checkTemplate(content, templates);
  if (body.type in MEDIA) {
    refuseUnless(MEDIA[body.type].types.test(media.get(content.id)?.mimeType), 131053, 'No such media of this type');
  }
}

function checkTemplate({ name, language, components }, templates) {
  const values = components?.[0]?.parameters ?? [];
  for (const value of values) {
    refuseUnless(value.text, 131008, 'A parameter of type text is missing its value');
    refuseUnless(!/[\n\t]| {5}/.test(value.text), 132018, 'A value has a new line, a tab or over 4 spaces in a row');
  }
  const template = templates.find((one) => one.name === name && one.language === language.code);
  refuseUnless(template, 132001, `Template ${name} does not exist in ${language.code}`);
  const { status = 'APPROVED' } = template;
  refuseUnless(status === 'APPROVED', { PAUSED: 132015, DISABLED: 132016 }[status] ?? 132001, `Template is ${status}`);

  const variable = /\{\{(\w+)\}\}/g;
  const wanted = new Set([...template.body.matchAll(variable)].map((match) => match[1]));
  refuseUnless(values.length === wanted.size, 132000, `Expected ${wanted.size} parameters, got ${values.length}`);
  const given = new Map(values.map((value, index) => [value.parameter_name ?? String(index + 1), value.text]));
  refuseUnless(
    [...wanted].every((key) => given.has(key)),
    132012,
    'The parameters are not in the format of the template',
  );
  const filled = template.body.replace(variable, (_, key) => given.get(key));
  refuseUnless(filled.length <= 1024, 132005, 'The filled body is too long');
}

export function checkUpload(form: FormData): File {
  const upload = form.get('file');
  refuseUnless(form.get('messaging_product') === 'whatsapp' && form.get('type'), 100, 'A parameter is missing');
  refuseUnless(upload instanceof File, 100, 'The parameter file is required');
  const kind = Object.values(MEDIA).find(({ types }) => types.test(upload.type));
  refuseUnless(kind && upload.size <= kind.maxBytes, 131053, `Unsupported type or size of ${upload.type}`);
  return upload;
}
