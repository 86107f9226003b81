import type { TextName, Texts } from '../../src/contract/texts.ts';

const PURPOSES: Record<TextName, string> = {
  apology: 'When the agent cannot answer a customer',
  memberApology: 'When the agent cannot answer a member',
  offTopic: 'When a question is off topic',
  unreadable: 'When a message cannot be opened',
  voiceUnheard: 'When a voice note cannot be heard',
  specialist: 'In place of a figure that is not verified',
  handedOver: 'When a conversation goes to people',
  holding: 'While a customer waits for a person',
  officeClosed: 'Outside office hours',
  confirm: 'Before a tool acts',
  yes: 'The button that agrees',
  no: 'The button that declines',
  cancelled: 'When the person declines',
  confirmationGone: 'When they agree too late',
  optedOut: 'When a customer sends STOP',
  optedIn: 'When they send START',
  nudge: 'A nudge that the model could not write',
  consultantNamed: 'When a lead is passed to a named consultant',
  consultantComing: 'When a lead is passed on, with no name yet',
  refused: 'When someone has no access to the agent',
  capped: "When a member reaches the day's limit",
  linked: 'When a chat account is linked',
  linkFailed: 'When a code for linking is wrong',
  nowCustomer: 'When a member switches to being a customer',
  nowStaff: 'When they switch back',
  teaser: 'In place of a restricted answer',
  whichMatter: 'Above a choice of matters',
  searchMatter: 'Above a choice of more matters than fit',
  matterChosen: 'When a matter is chosen',
  noMatter: 'When a member is on no matter',
  working: 'While a slow reply is written',
  talkToPerson: 'The button that asks for a person',
  builtInGreeting: 'Built-in answerer: greeting',
  builtInTopic: 'Built-in answerer: a known topic',
  builtInUnknown: 'Built-in answerer: no answer',
  listButton: 'The button that opens a list',
  choose: 'Above a set of choices',
};

/** A fixed text's name for people, which is when it is said. */
export const textName = (name: TextName): string => PURPOSES[name];

/** The fixed texts with one of them rewritten in one language. A blank one goes back to its default. */
export function rewritten(texts: Texts, name: TextName, language: string, text: string): Texts {
  const { [language]: _, ...versions } = texts[name] ?? {};
  const all = Object.entries({ ...texts, [name]: text.trim() ? { ...texts[name], [language]: text } : versions });
  return Object.fromEntries(all.filter(([, each]) => Object.keys(each).length > 0));
}
