import type { Passage } from '../../contract/knowledge.ts';
import { type DocumentHead, loadDocuments, loadHeads } from '../../domain/knowledge/documents.ts';
import { mayRead, type Reader } from '../../domain/knowledge/readers.ts';
import { loadVectors } from '../../domain/knowledge/vectors.ts';
import { takingBreaks } from '../../platform/breaks.ts';
import { chunks } from '../../platform/chunks.ts';
import type { Database } from '../../platform/database/database.ts';
import { PassageIndex, type Search } from '../../platform/search/passage-index.ts';
import { splitIntoPassages } from '../../platform/search/passages.ts';

export interface Shelved {
  head: DocumentHead;
  passages: string[];
  /** The model whose vectors the index has for it. */
  vectorsOf?: string;
  /** Worked out when first asked. */
  holdsFigures?: boolean;
}

export interface Found extends Passage {
  relevant: boolean;
}

const DOCUMENTS_PER_READ = 200;

const passageId = (documentId: string, position: number) => `${documentId} ${position}`;

/** One process's copy of a workspace's documents, with an index of those that are switched on. */
export class Shelf {
  private readonly db: Database;
  private readonly workspaceId: string;
  private readonly documents = new Map<string, Shelved>();
  private readonly indexed = new Map<string, { document: Shelved; text: string }>();
  private readonly index = new PassageIndex();
  private readonly takeBreak = takingBreaks();
  private revision = -1;
  private catchingUp: Promise<void> | undefined;
  /** The embedding model in use. */
  private model: string | undefined;
  /** How many of the documents in the index have vectors of that model, and how many still lack them. */
  vectors = { present: 0, lacking: 0 };

  constructor(db: Database, workspaceId: string) {
    this.db = db;
    this.workspaceId = workspaceId;
  }

  /** Resolves once the copy is no older than this revision of the workspace. Only what has changed is read. */
  async reach(revision: number, model: string | undefined): Promise<void> {
    while (this.revision < revision) {
      this.catchingUp ??= this.catchUp(revision, model).finally(() => (this.catchingUp = undefined));
      await this.catchingUp;
    }
  }

  list(reader: Reader): Shelved[] {
    return [...this.documents.values()].filter(({ head }) => mayRead(reader, head));
  }

  search(reader: Reader, search: Omit<Search, 'allow'>): Found[] {
    if (this.indexed.size === 0) return [];
    const entry = (id: string) => this.indexed.get(id) as { document: Shelved; text: string };
    const hits = this.index.search({ ...search, allow: (id) => mayRead(reader, entry(id).document.head) });
    return hits.map((hit) => {
      const { document, text } = entry(hit.id);
      const { id, key, title, verifiedAt } = document.head;
      return { document: { id, key, title, verified: verifiedAt !== null }, text, relevant: hit.relevant };
    });
  }

  private async catchUp(revision: number, model: string | undefined): Promise<void> {
    const heads = new Map((await this.db.inWorkspace(this.workspaceId, loadHeads)).map((head) => [head.id, head]));
    for (const [id, document] of this.documents) {
      const head = heads.get(id);
      if (head?.edition === document.head.edition && head.enabled === document.head.enabled) document.head = head;
      else await this.remove(document);
    }
    const missing = [...heads.keys()].filter((id) => !this.documents.has(id));
    for (const ids of chunks(missing, DOCUMENTS_PER_READ)) {
      const documents = await this.db.inWorkspace(this.workspaceId, (tx) => loadDocuments(tx, 'id', ids));
      for (const document of documents) await this.add(document);
    }
    await this.addVectors(model);
    this.revision = revision;
  }

  private async add({ text: whole, ...head }: DocumentHead & { text: string }): Promise<void> {
    const document = { head, passages: splitIntoPassages(whole) };
    this.documents.set(head.id, document);
    if (!head.enabled) return;
    for (const [position, text] of document.passages.entries()) {
      const id = passageId(head.id, position);
      this.indexed.set(id, { document, text });
      this.index.add({ id, title: head.title, text });
      await this.takeBreak();
    }
  }

  private async remove({ head, passages }: Shelved): Promise<void> {
    this.documents.delete(head.id);
    for (const position of passages.keys()) {
      this.index.remove(passageId(head.id, position));
      this.indexed.delete(passageId(head.id, position));
      await this.takeBreak();
    }
  }

  private async addVectors(model: string | undefined): Promise<void> {
    if (model !== this.model) {
      this.index.forgetVectors();
      for (const document of this.documents.values()) document.vectorsOf = undefined;
      this.model = model;
    }
    const wanted = model ? [...this.documents.values()].filter(({ head }) => head.enabled) : [];
    const ready = wanted.filter(({ head, vectorsOf }) => head.embeddedWith === model && vectorsOf !== model);
    for (const documents of chunks(ready, DOCUMENTS_PER_READ)) {
      const ids = documents.map(({ head }) => head.id);
      const rows = await this.db.inWorkspace(this.workspaceId, (tx) => loadVectors(tx, model as string, ids));
      for (const { documentId, position, vector } of rows) {
        this.index.setVector(passageId(documentId, position), vector);
        await this.takeBreak();
      }
      for (const document of documents) document.vectorsOf = model;
    }
    const present = wanted.filter(({ vectorsOf }) => vectorsOf).length;
    this.vectors = { present, lacking: wanted.length - present };
  }
}
