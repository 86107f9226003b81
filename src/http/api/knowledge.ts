import { z } from 'zod';
import { maskedPassage } from '../../agent/guard.ts';
import { AgentConfig } from '../../contract/agent.ts';
import { type Destination, knowledgeApi } from '../../contract/api/knowledge.ts';
import { type DocumentHead, getDocument } from '../../domain/knowledge/documents.ts';
import { changeDocument, createDocument, deleteDocument, verifyDocument } from '../../domain/knowledge/editing.ts';
import { addImport, clearImports, listImports, type Source } from '../../domain/knowledge/imports.ts';
import { CUSTOMER, type Editor, editorOf, readerOf } from '../../domain/knowledge/readers.ts';
import { hasUnverifiedFigures, locateFigures } from '../../pipeline/knowledge/catalogue.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Services } from '../services.ts';
import { readCursor, toPage } from './frame/paging.ts';
import { type MemberCaller, type Route, route } from './frame/route.ts';

const alphabet = new Intl.Collator('en', { numeric: true });

/** A title can be too long for a cursor, so only its start counts. */
const Position = z.tuple([z.string(), z.string()]);
type Position = z.infer<typeof Position>;
const positionOf = ({ title, id }: DocumentHead): Position => [title.slice(0, 100), id];
const compare = (a: Position, b: Position) => alphabet.compare(a[0], b[0]) || a[1].localeCompare(b[1]);

export const knowledgeRoutes: Route[] = [
  route(knowledgeApi.categories, async ({ services, member, query, ...caller }) => {
    const setup = await caller.setup();
    const counts = new Map<string, number>();
    for (const { head } of await services.pipeline.knowledge.browse(setup, readerOf(setup.matters, member), query)) {
      counts.set(head.category, (counts.get(head.category) ?? 0) + 1);
    }
    const categories = [...counts].map(([name, documents]) => ({ name, documents }));
    return { categories: categories.sort((a, b) => alphabet.compare(a.name, b.name)) };
  }),

  route(knowledgeApi.list, async ({ services, member, query: { cursor, limit, category, ...filter }, ...caller }) => {
    const setup = await caller.setup();
    const after = readCursor(cursor, Position);
    const documents = (await services.pipeline.knowledge.browse(setup, readerOf(setup.matters, member), filter))
      .filter(
        ({ head }) => (!category || head.category === category) && (!after || compare(positionOf(head), after) > 0),
      )
      .sort((a, b) => compare(positionOf(a.head), positionOf(b.head)));
    const { items, next } = toPage(documents, limit, ({ head }) => positionOf(head));
    const cards = [];
    for (const item of items) cards.push({ ...item.head, unverifiedFigures: await hasUnverifiedFigures(item) });
    return { items: cards, next };
  }),

  route(knowledgeApi.get, async (call) => {
    const document = await asEditor(call, (tx, { reader }) => getDocument(tx, reader, call.params.id));
    return { ...document, figures: await locateFigures(document.text) };
  }),

  route(knowledgeApi.create, (call) => asEditor(call, (tx, editor) => createDocument(tx, editor, call.body))),

  route(knowledgeApi.change, (call) =>
    asEditor(call, (tx, editor) => changeDocument(tx, editor, call.params.id, call.body)),
  ),

  route(knowledgeApi.verify, (call) =>
    asEditor(call, (tx, editor) => verifyDocument(tx, editor, call.params.id, call.body)),
  ),

  route(knowledgeApi.remove, (call) => asEditor(call, (tx, editor) => deleteDocument(tx, editor, call.params.id))),

  route(knowledgeApi.importFile, ({ query: { name, ...destination }, file, ...caller }) =>
    startImport(caller, { ...destination, source: name, bytes: file.bytes, mimeType: file.type }),
  ),

  route(knowledgeApi.importPage, ({ body: { url, ...destination }, ...caller }) =>
    startImport(caller, { ...destination, source: url }),
  ),

  route(knowledgeApi.imports, async ({ inWorkspace, member }) => ({
    imports: await inWorkspace((tx) => listImports(tx, member.id)),
  })),

  route(knowledgeApi.clearImports, ({ inWorkspace, member }) => inWorkspace((tx) => clearImports(tx, member.id))),

  route(knowledgeApi.search, async ({ services, member, body: { query, matter, limit }, ...caller }) => {
    const setup = await caller.setup();
    const reader = readerOf(setup.matters, member, matter);
    return { results: await services.pipeline.knowledge.search(setup, reader, { text: query }, limit) };
  }),

  route(knowledgeApi.testRetrieval, async ({ services, member, body, ...caller }) => {
    const setup = await caller.setup();
    const agent = [...setup.agents.values()].find(({ key }) => key === body.agent);
    if (body.agent && !agent) throw new Refusal(`There is no agent "${body.agent}".`, 'not-found');
    const reader = body.as === 'member' ? readerOf(setup.matters, member, body.matter) : CUSTOMER;
    const passages = await services.pipeline.knowledge.retrieve(setup, reader, {
      text: body.query,
      context: body.context,
    });
    const asked = { agent: agent?.published ?? AgentConfig.parse({}), person: reader };
    return { passages: passages.map((passage) => maskedPassage(asked, passage)) };
  }),
];

async function asEditor<Result>(caller: MemberCaller, work: (tx: Tx, editor: Editor) => Promise<Result>) {
  const editor = editorOf((await caller.setup()).matters, caller.member);
  return caller.inWorkspace((tx) => work(tx, editor));
}

function startImport({ services, ...caller }: MemberCaller & { services: Services }, what: Source & Destination) {
  return asEditor(caller, async (tx, editor) => {
    const started = await addImport(tx, editor, what);
    await services.queue.add(tx, 'knowledge', [{ workspaceId: tx.workspaceId, id: started.id }]);
    return started;
  });
}
