import type { NewMessage } from '../../domain/conversations/messages.ts';
import { fillReceipt, releaseHeld } from '../../domain/conversations/receipts.ts';
import { type Matter, mattersOf } from '../../domain/matters/matters.ts';
import type { Member } from '../../domain/members/members.ts';
import { HOUR } from '../../platform/clock.ts';
import { words } from '../../platform/text.ts';
import { chatName } from '../restriction.ts';
import type { Visit } from './visit.ts';

/** A choice lapses when it has not been used for this long, and a question stops waiting for one. */
const STICKS_MS = 8 * HOUR;
const MOST_LISTED = 10;
const MOST_HELD = 20;
const SWITCH = /^(\/matters?|switch( matters?)?|change matters?|تغيير القضية|تبديل القضية)[.!]?$/i;
const CHOICE = 'matter:';

/** Finds which of a member's matters their message is about. With several, it is asked and never guessed. */
export async function passToMatter(visit: Visit, member: Member): Promise<void> {
  const { setup, message, visitor } = visit;
  const { text, content, now } = message;
  const matters = mattersOf(setup.matters.values(), member.id);
  if (visitor.choosing && now > visitor.choosing.askedAt + STICKS_MS) await release(visit);

  const tapped = content.chosen?.startsWith(CHOICE);
  if (tapped || SWITCH.test(text.trim())) {
    const chosen =
      matters.find(({ key }) => CHOICE + key === content.chosen) ?? (matters.length === 1 ? matters[0] : undefined);
    if (chosen && (!tapped || CHOICE + chosen.key === content.chosen)) return choose(visit, chosen);
    return matters.length > 0 ? ask(visit, matters) : visit.tell(visit.text('noMatter'));
  }

  const named = visitor.choosing ? matching(matters, text) : [];
  if (named.length > 0) return named.length === 1 ? choose(visit, named[0] as Matter) : ask(visit, named);

  const stuck =
    !visitor.choosing && matters.find(({ id }) => id === visitor.matter?.id && now < visitor.matter.usedAt + STICKS_MS);
  if (stuck || matters.length <= 1) return passOn(visit, stuck || matters[0], [message]);

  await fillReceipt(visit.tx, message.channelId, message.externalId, { held: message });
  await ask(visit, matters, message.externalId);
}

/** Every word typed starts a word of the name that a chat app may show. */
function matching(matters: Matter[], text: string): Matter[] {
  const typed = words(text);
  const exact = matters.filter((matter) =>
    [matter.key, chatName(matter)].some((name) => words(name).join() === typed.join()),
  );
  const fits = (matter: Matter) => {
    const known = words(`${matter.key} ${chatName(matter)}`);
    return typed.length > 0 && typed.every((word) => known.some((name) => name.startsWith(word)));
  };
  return exact.length > 0 ? exact : matters.filter(fits);
}

async function ask({ visitor, message, tell, text }: Visit, matters: Matter[], holding?: string): Promise<void> {
  const held = [...(visitor.choosing?.held ?? []), ...(holding ? [holding] : [])].slice(-MOST_HELD);
  visitor.choosing = { askedAt: message.now, held };
  const choices = matters.slice(0, MOST_LISTED).map((matter) => ({ id: CHOICE + matter.key, label: chatName(matter) }));
  await tell(text(matters.length > MOST_LISTED ? 'searchMatter' : 'whichMatter'), choices);
}

async function release({ tx, message, visitor }: Visit): Promise<NewMessage[]> {
  const held = await releaseHeld(tx, message.channelId, visitor.choosing?.held ?? []);
  visitor.choosing = undefined;
  return held as NewMessage[];
}

async function choose(visit: Visit, matter: Matter): Promise<void> {
  const held = await release(visit);
  visit.visitor.matter = { id: matter.id, usedAt: visit.message.now, announce: true };
  if (held.length > 0) return passOn(visit, matter, held);
  await visit.tell(visit.text('matterChosen').replaceAll('{matter}', () => chatName(matter)));
}

async function passOn(visit: Visit, matter: Matter | undefined, messages: NewMessage[]): Promise<void> {
  const { visitor, message } = visit;
  const { now } = message;
  const namesMatter = visitor.matter !== undefined && (visitor.matter.announce || visitor.matter.id !== matter?.id);
  const waiting = [...(await release(visit)), ...messages];
  visitor.matter = matter && { id: matter.id, usedAt: now };
  await visit.pass(
    waiting.map((held) => ({
      ...held,
      now,
      matterId: matter?.id,
      content: { ...held.content, ...(namesMatter && { namesMatter }) },
    })),
  );
}
