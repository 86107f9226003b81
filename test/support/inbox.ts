import { addMember, type Host } from './api.ts';
import type { useFoyer } from './foyer.ts';
import { newPhone, type WorkspaceOptions } from './workspace.ts';

/** A workspace with an owner, and a way to have customers in it. */
export async function openInbox(foyer: Host & ReturnType<typeof useFoyer>, options?: WorkspaceOptions) {
  const desk = await foyer.workspace(options);
  const owner = await addMember(foyer, desk);

  /** Someone who has written once and been answered. `path` is their conversation's in the API. */
  async function customer(name: string, text = 'Hello', phone = newPhone()) {
    await desk.say(phone, text, { name });
    await desk.idle();
    const [id] = await desk.column(
      'select c.id from conversations c join identities using (person_id) where value = $1',
      `+${phone}`,
    );
    return { id, name, phone, path: `/conversations/${id}` };
  }

  return { desk, owner, customer };
}

/** The names in a member's list. */
export async function namesFor(member, query: Record<string, string> = {}) {
  const { body } = await member.get(`/conversations?${new URLSearchParams(query)}`);
  return body.items.map((item) => item.name);
}

/** The names that a search finds, among people and in messages. */
export async function search(member, typed: string, query = {}) {
  const found = [
    await namesFor(member, { ...query, person: typed }),
    await namesFor(member, { ...query, words: typed }),
  ];
  return [...new Set(found.flat())];
}

/** A thread, the latest first. */
export const threadFor = async (member, { path }) => (await member.get(`${path}/messages`)).body.items;

/** Every page of a list. */
export async function allPages(member, path: string) {
  const items: any[] = [];
  for (let cursor = ''; cursor !== null;) {
    const { body } = await member.get(`${path}&cursor=${cursor}`);
    items.push(...body.items);
    cursor = body.next;
  }
  return items;
}
