import { words } from '../platform/text.ts';

// Spelled as `words` spells, so "I've" is "i ve".
const DOING = 'i (?:ve|have|m|am|ll|will)(?: just| now| already)?|let me';
const PASS = 'transfer(?:red|ring)?|(?:connect|hand|pass|forward)(?:ed|ing)?|escalat(?:e|ed|ing)|put(?:ting)?';
const WHAT = 'you|this|it|(?:your|this|the|our) (?:chat|conversation|request|message|question|case|issue|complaint)';
const PEOPLE = 'team|person|human|agent|colleague|someone|specialist|consultant|advis[eo]r|manager|staff';

const PASS_AR = '[وف]?(?:حولت|حولنا|ساحول|(?:سوف|راح) احول|(?:تم|سيتم|جاري?) تحويل|(?:قمت|ساقوم) بتحويل)';
const WHAT_AR = 'كم?| (?:طلبك|رسالتك|استفسارك|شكواك|المحادثه)م?';
const PEOPLE_AR = 'فريق|موظف|زميل|زملاء|مستشار|مختص|مدير|شخص|خدمه العملاء';

const TO_PEOPLE = `(?: \\S+){0,2} (?:to|with)(?: \\S+){0,4} (?:${PEOPLE})s?(?: |$)`;
/** These are also said of other things: "Connecting you with the right home is our goal". */
const UNDER_WAY = '^(?:transferring|connecting) you|you (?:re|are|ve|have) (?:now )?(?:being|been) transferred';

const ANNOUNCEMENT = new RegExp(
  [
    `(?:^| )(?:${DOING}) (?:${PASS}) (?:${WHAT})${TO_PEOPLE}`,
    'i a?m (?:transferring|connecting) you(?: now| to| with|$)',
    `(?:${UNDER_WAY})(?: now| please|$|${TO_PEOPLE})`,
    `(?:^| )${PASS_AR}(?:${WHAT_AR})(?: \\S+){0,3} \\S{0,3}(?:${PEOPLE_AR})`,
  ].join('|'),
);
const PAST = /^ ?(?:(?:i|you) (?:ve|have) |[وف]?(?:حول|تم |قمت ))/;

// With "and I'll", the first half is the condition: "Send me your number and I'll pass it to a consultant."
const IF = 'if|once|when|whenever|after|as soon as|then|should you|(?:and|so) i (?:ll|will)';
const IF_AR = '[وف]?(?:اذا|لو|عندما|بمجرد|بعد|ثم|في حال|ان (?:اردت|رغبت|احببت))|[وف](?:ساحول\\S*|ساقوم|سوف|راح)';
const CONDITION = new RegExp(`(?:^| )(?:${IF}|${IF_AR})(?: |$)`);

/** Few replies have one of these, and the rest are spared the folding. */
const HINT = /transfer|connect|hand|pass|forward|escalat|put|حو/i;

function announcementsIn(text: string): string[] {
  if (!HINT.test(text)) return [];
  return text.split(/(?<=[.!?؟\n])/).flatMap((sentence) => {
    const said = words(sentence).join(' ');
    return /[?؟]/.test(sentence) || CONDITION.test(said) ? [] : (ANNOUNCEMENT.exec(said)?.[0] ?? []);
  });
}

/** Whether the text says that the person is being passed to people, or has been, and does not merely offer it. */
export const announcesTransfer = (text: string): boolean => announcementsIn(text).length > 0;

/** Whether it says so only in the past tense, and so may speak of an earlier turn. */
export const recallsTransfer = (text: string): boolean => announcementsIn(text).every((said) => PAST.test(said));
