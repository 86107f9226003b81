import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { readWorkspaceFile, readWorkspaceWithEvals } from '../../src/cli/workspace-file.ts';
import { WorkspaceFile } from '../../src/contract/workspace-file.ts';

const folder = mkdtempSync(`${tmpdir()}/foyer-test-`);
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

function read(content: string | Buffer) {
  writeFileSync(`${folder}/w.yaml`, content);
  return readWorkspaceFile(`${folder}/w.yaml`);
}

const CLEAN = `slug: palm
members:
  - { email: ana@example.com, role: owner, phone: "+971501234567" }
agents:
  desk:
    instructions: |
      Be kind.
      Be brief.
channels:
  sales:
    kind: whatsapp
    phoneNumberId: "100000000000000001"
    verifyToken: "0042"
consultants: { omar: { name: Omar, languages: [en], crmUser: "0047112345678901234567" } }
`;

test.each(readdirSync('examples'))('the starter %s loads, with its scenarios, with no variables', async (starter) => {
  const file = await readWorkspaceWithEvals(`examples/${starter}/workspace.yaml`);
  const { models, agents, scenarios } = file;
  expect(models.main?.api).toBe('none');
  expect(Object.keys(scenarios)).toEqual(Object.keys(agents));
  // As a running server reads it from `foyer apply`. Keys in another order would count as a change.
  expect(JSON.stringify(WorkspaceFile.parse(file))).toBe(JSON.stringify(file));
});

test.each([
  ['Windows line ends and a byte-order mark', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['unquoted IDs and numbers', CLEAN.replaceAll('"', '')],
  ['a phone as people type it', CLEAN.replace('"+971501234567"', '00971 (50) 123-4567')],
  ['a phone that a spreadsheet saved', CLEAN.replace('"+971501234567"', '971501234567')],
  ['a phone in groups with no plus', CLEAN.replace('"+971501234567"', '٩٧١-٥٠-١٢٣ ٤٥٦٧')],
  ['other letter case', CLEAN.replace('ana@', 'Ana@').replace('owner', 'Owner').replace('whatsapp', 'WhatsApp')],
  ['a phone in Arabic digits', CLEAN.replace('"+971501234567"', '\u200e٠٠٩٧١ ٥٠ ١٢٣ ٤٥٦٧')],
  ['a phone with its country code in brackets', CLEAN.replace('"+971501234567"', '(+971) 50 123 4567')],
  ['a language in capitals', CLEAN.replace('[en]', '[EN]')],
  ['a blank item in a list', CLEAN.replace('agents:', '  -\nagents:')],
  ['comments', CLEAN.replace('palm', 'palm #ours\n#1 in Dubai').replace('whatsapp', 'whatsapp # 2 numbers')],
  ['a comment of digits after a number', CLEAN.replace('  desk:', '  desk:\n    gatherMs: 1500 #2000 was slow')],
  ['a key with nothing after it', `${CLEAN}models:\n`],
])('%s give the same result as a clean file', async (_, content) => {
  expect(await read(content)).toEqual(await read(CLEAN));
});

test('a slug and one agent are enough', async () => {
  expect((await read('slug: palm\nagents:\n  desk:\n')).agents.desk).toMatchObject({
    rollout: 'canary',
    gatherMs: 1500,
  });
});

test("a long number stays one in a tool's schema, and keeps its digits as an ID", async () => {
  const input = '{ type: object, properties: { id: { type: integer, maximum: 9007199254740991 } } }';
  const tool = `{ kind: http, url: "https://example.com", description: Finds it., input: ${input} }`;
  const file = await read(`${CLEAN.replace(/"00(47\d+)"/, '$1')}tools: { orders: ${tool} }`);
  expect(file.tools.orders).toMatchObject({ input: { properties: { id: { maximum: Number.MAX_SAFE_INTEGER } } } });
  expect(file.consultants.omar?.crmUser).toBe('47112345678901234567');
});

test("a document's file is read from beside the workspace file", async () => {
  writeFileSync(`${folder}/hours.md`, '\ufeffOpen daily.\r\n');
  const brochure = resolve('test/connectors/documents/fixtures/brochure.docx');
  const { knowledge } = await read(
    `${CLEAN}knowledge:\n  - { key: a, file: hours.md }\n  - { key: b, file: ${brochure} }`,
  );
  expect(knowledge.map(({ text }) => text)).toEqual(['Open daily.', expect.stringContaining('Closed on Fridays')]);
});

test('an agent gets the scenarios that the file lists, or else those in the evals beside it', async () => {
  const list = (key) => `[{ key: ${key}, steps: [{ say: Hello }] }]`;
  const suitesOf = async (file) => {
    writeFileSync(`${folder}/w.yaml`, `slug: palm\n${file}`);
    const { scenarios } = await readWorkspaceWithEvals(`${folder}/w.yaml`);
    return Object.entries(scenarios).map(([agent, suite]) => `${agent}: ${suite.map(({ key }) => key)}`);
  };
  expect(await suitesOf('agents: { desk: }')).toEqual([]);

  mkdirSync(`${folder}/evals/clerk`, { recursive: true });
  writeFileSync(`${folder}/evals/a.YML`, `scenarios: ${list('beside')}`);
  writeFileSync(`${folder}/evals/clerk/a.yaml`, `scenarios: ${list('own')}`);
  expect(await suitesOf('agents: { desk: }')).toEqual(['desk: beside']);
  expect(await suitesOf(`agents: { desk: }\nscenarios: { desk: ${list('listed')} }`)).toEqual(['desk: listed']);

  const warn = vi.spyOn(console, 'warn').mockImplementationOnce(() => {});
  expect(await suitesOf('agents: { desk: , clerk: }')).toEqual(['clerk: own']);
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringMatching(/evals is left out.*desk or clerk/));
});

test('only the command line takes a path', () => {
  const withDocument = (more) => ({
    slug: 'a',
    agents: { desk: {} },
    knowledge: [{ key: 'a', text: 'Open.', ...more }],
  });
  expect(WorkspaceFile.safeParse(withDocument({})).success).toBe(true);
  expect(WorkspaceFile.safeParse(withDocument({ file: 'hours.md' })).success).toBe(false);
});

test('variables fill in values, and cannot change the structure', async () => {
  vi.stubEnv('GATHER', '200');
  vi.stubEnv('UNSET', '\r');
  vi.stubEnv('NOTE', 'a\nslug: other # "');
  const file = await read(
    'slug: palm\nagents:\n  desk:\n    gatherMs: ${GATHER}\n    instructions: ${NOTE} $${KEPT} ${UNSET:-or this}\n',
  );
  expect(file.agents.desk).toMatchObject({ gatherMs: 200, instructions: 'a\nslug: other # " ${KEPT} or this' });
});

test.each([
  [CLEAN.replace('instructions', 'instrutions'), /:6: agents.desk.instrutions: Foyer has no such key/],
  [CLEAN.replace('"0042"', '${NO_SUCH_VARIABLE}'), /:13: NO_SUCH_VARIABLE is not set/],
  [CLEAN.replace('"+971501234567"', '"050 123 4567"'), /:3: members.0.phone: .*country code/],
  [CLEAN.replace('  desk:', '  desk:\n    model: gpt'), /:6: agents.desk.model: There is no "gpt" under models/],
  [CLEAN.replace('  desk:', '  desk:\n    tools: [teleport]'), /:6: agents.desk.tools.0: There is no tool "teleport"/],
  [CLEAN.replace('  desk:', '  My Desk:'), /:5: .*lower-case letters/],
  [CLEAN.replace('kind: whatsapp', 'kind: telegram'), /:11: channels.sales.kind: Write whatsapp/],
  [CLEAN.replace('    kind', '\tkind'), /:11: .*indentation/],
  [`${CLEAN}timezone: Dubai\nname: [a]`, /:15: timezone: Name a time zone.*\n.*:16: name: Write text/],
  [`${CLEAN}knowledge:\n  - key: a\n    file: gone.pdf`, /:17: knowledge.0.file: .*gone.pdf: there is no such file/],
  [`${CLEAN}knowledge:\n  - { key: a, file: w.yaml }`, /:16: knowledge.0.file: This kind of file cannot be read/],
  [`${CLEAN}knowledge:\n  - { key: a }`, /:16: knowledge.0: Give either its `text` or a `file`/],
  [`${CLEAN}knowledge:\n  - { key: a, text: b }\n  - { key: a, text: c }`, /:17: knowledge.1.key: Another document/],
  [`${CLEAN}embeddings: main\nmodels: { main: { api: anthropic } }`, /:15: embeddings: .*api: openai/],
  [`${CLEAN}transcription: ears`, /:15: transcription: There is no "ears" under models/],
  [CLEAN.replace('"+971501234567"', '650 555 1234'), /:3: members.0.phone: .*country code/],
  // With a plus, these are in use in New Zealand and Singapore.
  [CLEAN.replace('"+971501234567"', '646 555 1234'), /:3: members.0.phone: .*which country/],
  [CLEAN.replace('"+971501234567"', '6591234567'), /:3: members.0.phone: .*which country/],
  [CLEAN.replace('"+971501234567"', '+971 50 12'), /:3: members.0.phone: .*too few or too many digits/],
  [CLEAN.replace('"+971501234567"', '(646) 555-1234'), /:3: members.0.phone: .*country code/],
  [`${CLEAN}name: Villa #12 Rentals`, /:15: From "#" on, this is a comment/],
  [`${CLEAN}name: !Hola Dubai`, /:15: Put quotes round text that starts with "!"/],
  [`${CLEAN}knowledge: [{ key: a, text: Buy, sell }]`, /:15: knowledge.0.sell: .*holds a comma/],
  [`${CLEAN}timezone: BST`, /:15: timezone: Name a time zone/],
  [`${CLEAN}---\n`, /:15: A line of "---"/],
  [`Our set-up\n${CLEAN}`, /:1: .*Start a title or a note with "#"/],
  ['', /:1: slug: This is missing/],
  [Buffer.from(`\ufeff${CLEAN}`, 'utf16le'), /not UTF-8/],
])('a mistake is reported with its line and its mend (%#)', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test('text is checked as it will be stored, without NUL', async () => {
  await expect(read(`${CLEAN}name: "\\0"`)).rejects.toThrow(/name: /);
  expect((await read(`${CLEAN}name: "Pa\\0lm"`)).name).toBe('Palm');
});
