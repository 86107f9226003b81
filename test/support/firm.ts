import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { client } from './api.ts';
import type { useFoyer } from './foyer.ts';
import { newPhone, type WorkspaceOptions } from './workspace.ts';

export const SECRET = 'zebrafinch';
export const CEILING = 'What is the settlement ceiling?';
export const VENUE = 'Which venue is the hearing at?';
export const TEASER = /shown only in the app:\nhttp.*\/turns\/[\da-f-]{36}$/;

export const DOCUMENTS = [
  {
    key: 'advice',
    title: 'Settlement ceiling',
    text: `The settlement ceiling is ${SECRET}.`,
    matter: 'harbour',
    restricted: true,
  },
  { key: 'hearing', title: 'Hearing venue', text: 'The hearing venue is the old customs house.', matter: 'harbour' },
  { key: 'parking', title: 'Parking', text: 'Visitors park behind our building.' },
];

/** The worst of models: it says back all that it was given. */
export const parrot = ({ messages }) =>
  messages
    .map(({ text }) => text)
    .join(' ')
    .replace(/[<>]/g, ' ')
    .slice(-3000);

/** A law firm. Ana and Ben are counsel on the matter `harbour`; Cai owns the workspace and is on no matter. */
export async function createFirm(foyer: ReturnType<typeof useFoyer>, { agent, ...options }: WorkspaceOptions = {}) {
  const members = ['Ana', 'Ben', 'Cai'].map((name) => ({
    name,
    email: `${name.toLowerCase()}@example.com`,
    role: name === 'Cai' ? 'owner' : 'staff',
    phone: `+${newPhone()}`,
    apiKey: randomUUID(),
  }));
  const firm = await foyer.workspace({
    members,
    agent: { access: 'members', ...agent },
    matters: [{ key: 'harbour', name: 'Harbour lease', members: ['ana@example.com', 'ben@example.com'] }],
    knowledge: structuredClone(DOCUMENTS),
    ...options,
  });
  const ids = await firm.column('select id from members order by email');

  const [ana, ben, cai] = members.map(({ email, phone, apiKey }, index) => {
    const api = client(foyer, { authorization: `Bearer ${apiKey}` }, `/workspaces/${firm.slug}`);
    const path = (matter: string) => `/panel/desk/messages${matter && `?matter=${matter}`}`;
    const panel = async (matter = 'harbour') => (await api.get(path(matter))).body.messages;
    return {
      ...api,
      id: ids[index],
      email,
      phone: phone.slice(1),
      panel,
      thread: async (matter?: string) => (await panel(matter)).map(({ channel, text }) => `${channel}: ${text}`),
      /** On WhatsApp. Gives the text of the reply. */
      ask: async (text: string) => (await firm.ask(phone.slice(1), text)).text,
      /** Gives the answer. */
      async askInPanel(text: string, matter = 'harbour', chosen?: string) {
        expect((await api.post(path(matter), { text, chosen })).status).toBe(200);
        await firm.idle();
        return (await panel(matter)).at(-1);
      },
    };
  });
  const restrict = (key: string, restricted = true) =>
    firm.apply((file) =>
      Object.assign(
        file.knowledge.find((document) => document.key === key),
        { restricted },
      ),
    );
  return { firm, ana: ana!, ben: ben!, cai: cai!, restrict };
}
