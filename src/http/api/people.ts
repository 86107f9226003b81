import { promisify } from 'node:util';
import { type AsyncZippable, strToU8, zip } from 'fflate';
import { peopleApi } from '../../contract/api/people.ts';
import { Phone } from '../../contract/basics.ts';
import { personOf } from '../../domain/people/links.ts';
import { erasePerson, exportPerson, findPersonId, type PersonalData } from '../../domain/privacy/personal-data.ts';
import { type Download, type Route, route } from './frame/route.ts';

export const peopleRoutes: Route[] = [
  route(peopleApi.find, async ({ inWorkspace, body: { identity } }) => ({
    id: await inWorkspace((tx) => findPersonId(tx, [identity, Phone.safeParse(identity).data ?? identity])),
  })),

  route(peopleApi.export, async ({ inWorkspace, member, params }) =>
    asZip(await inWorkspace((tx) => exportPerson(tx, member, params.id))),
  ),

  route(peopleApi.exportOwn, async ({ inWorkspace, member }) =>
    asZip(await inWorkspace(async (tx) => exportPerson(tx, member, (await personOf(tx, member)).id))),
  ),

  route(peopleApi.erase, ({ inWorkspace, member, params }) => inWorkspace((tx) => erasePerson(tx, member, params.id))),
];

/** Packed on another thread: a long conversation takes half a second. */
async function asZip({ records, files }: PersonalData): Promise<Download> {
  const entries: AsyncZippable = { 'person.json': strToU8(JSON.stringify(records, null, 2)) };
  for (const { id, name, bytes } of files) {
    // The sender chose the name, so only a plain ending of it goes into a path.
    const ending = name?.match(/\.[a-z\d]{1,8}$/i)?.[0] ?? '';
    entries[`files/${id}${ending}`] = [bytes, { level: 0 }];
  }
  return { name: 'person.zip', type: 'application/zip', content: await promisify(zip)(entries) };
}
